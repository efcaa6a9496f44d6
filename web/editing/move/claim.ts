import { readStored, writeStored } from "#web/live/stored.ts";
import { confirm } from "#web/ui/confirm.tsx";

const TOLD = "told-of-claims";

/** Says what starting from the browser does, until the user has once agreed. `subject` names what is being started. */
export async function agreesToClaim(subject: string): Promise<boolean> {
  if (readStored(TOLD)) return true;
  const agrees = await confirm({
    title: `Start ${subject} yourself?`,
    body: "Starting claims the work for this browser: no agent can start it until you release it by moving it back to Open. You are asked only this once.",
    action: "Claim and start",
  });
  if (agrees) writeStored(TOLD, "yes");
  return agrees;
}
