const GLOW_MS = 1600;

/** Lights up its positioned parent for a moment after `since`. */
export function Glow({ since }: { since: number }) {
  if (Date.now() - since > GLOW_MS) return null;
  return (
    <span
      key={since}
      className="pointer-events-none absolute inset-0 animate-glow rounded-[inherit] bg-accent opacity-0"
    />
  );
}
