import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { reviewHref } from "#web/issue/open-issue.tsx";
import { silenceMinutes } from "#web/issue/silence.ts";
import { readStored } from "#web/live/stored.ts";
import { MINUTE } from "#web/ui/time.tsx";
import type { Entry } from "./entries.ts";
import { KINDS } from "./kinds.ts";

export const NOTIFY = "inbox:notify";

/** The setting is shared, but each browser gives its own permission, for each address. */
export const mayNotify = () => "Notification" in window && Notification.permission === "granted";

let known = new Set<string>();

const nameOf = ({ key, kind, since }: Entry) => `${kind} ${key} ${kind === "review" ? "" : since}`;
/** td's times are whole seconds. */
const pageOpened = Math.floor(performance.timeOrigin / 1000) * 1000;
const beganWaiting = ({ kind, since }: Entry) => since + (kind === "silent" ? silenceMinutes() * MINUTE : 0);

/** Announces what joins the inbox while the user is in another window, if they asked for that. */
export function useNotifications(waiting: Entry[]): void {
  useEffect(() => {
    const fresh = waiting.filter((entry) => !known.has(nameOf(entry)) && beganWaiting(entry) >= pageOpened);
    known = new Set(waiting.map(nameOf));
    if (!readStored(NOTIFY) || !mayNotify() || document.hasFocus()) return;
    for (const entry of fresh) {
      // The tag makes one notification of those from several tabs.
      const options = { body: entry.note, tag: entry.key };
      new Notification(`${KINDS[entry.kind].name}: ${entry.row.title}`, options).onclick = () => {
        focus();
        navigate(reviewHref(entry));
      };
    }
  }, [waiting]);
}
