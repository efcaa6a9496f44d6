import { useId } from "react";
import type { TransitionRequest } from "#shared/inputs.ts";

/** On whose authority an approval is given. td asks for it when the browser's session did the work itself. */
export interface Attribution {
  kind: "independent" | "named" | "self";
  name: string;
}

export const INDEPENDENT: Attribution = { kind: "independent", name: "" };

export function attributionFields({ kind, name }: Attribution): Pick<TransitionRequest, "reviewed_by" | "self_review"> {
  if (kind === "self") return { self_review: true };
  if (kind === "independent") return {};
  if (!name.trim()) throw new Error("Name the reviewer, or choose another attribution.");
  return { reviewed_by: name.trim() };
}

const KINDS = [
  ["independent", "Independent review"],
  ["named", "Reviewed by someone else"],
  ["self", "Self-review, with a reason"],
] as const;

export function AttributionChoice({ value, onChange }: { value: Attribution; onChange: (value: Attribution) => void }) {
  const group = useId();
  return (
    <fieldset className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
      <legend className="sr-only">Attribution</legend>
      {KINDS.map(([kind, label]) => (
        <label key={kind} className="flex items-center gap-1.5">
          <input
            type="radio"
            name={group}
            checked={value.kind === kind}
            onChange={() => onChange({ ...value, kind })}
          />
          {label}
        </label>
      ))}
      {value.kind === "named" && (
        <input
          aria-label="Reviewer's name"
          placeholder="Reviewer's name"
          className="field"
          value={value.name}
          onChange={(event) => onChange({ ...value, name: event.target.value })}
        />
      )}
    </fieldset>
  );
}
