import { useId } from "react";
import type { TransitionRequest } from "#shared/inputs.ts";

/** On whose authority an approval is given. td asks for it when the browser's session did the work itself. */
export type Attribution = Pick<TransitionRequest, "reviewed_by" | "self_review">;

const KINDS: Array<[label: string, blank: Attribution]> = [
  ["Independent review", {}],
  ["Reviewed by someone else", { reviewed_by: "" }],
  ["Self-review, with a reason", { self_review: true }],
];

const kindOf = (attribution: Attribution) => Object.keys(attribution).join();

export function AttributionChoice({ value, onChange }: { value: Attribution; onChange: (value: Attribution) => void }) {
  const group = useId();
  return (
    <fieldset className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
      <legend className="sr-only">Attribution</legend>
      {KINDS.map(([label, blank]) => (
        <label key={label} className="flex items-center gap-1.5">
          <input type="radio" name={group} checked={kindOf(value) === kindOf(blank)} onChange={() => onChange(blank)} />
          {label}
        </label>
      ))}
      {value.reviewed_by !== undefined && (
        <input
          aria-label="Reviewer's name"
          placeholder="Reviewer's name"
          className="field"
          value={value.reviewed_by}
          onChange={(event) => onChange({ reviewed_by: event.target.value })}
        />
      )}
    </fieldset>
  );
}
