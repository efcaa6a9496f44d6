/** A refusal without its "Nothing was saved:", for a write of which an earlier step was. */
export const causeIn = (refusal: string) => refusal.replace(/^Nothing was \w+: /, "The cause: ");
