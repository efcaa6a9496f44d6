import { type ReactElement, useState } from "react";

const MORE_AT_ONCE = 200;

interface RowsProps<Item> {
  items: Item[];
  /** How many show before the reader asks for more. */
  first?: number;
  /** Must return an element with a key. */
  children: (item: Item, index: number) => ReactElement;
}

/** A bordered list that shows its beginning, and the rest on request. */
export function Rows<Item>({ items, first = 12, children }: RowsProps<Item>) {
  const [most, setMost] = useState(first);
  const rest = items.length - most;
  if (items.length === 0) return null;
  return (
    <div className="divide-y overflow-hidden rounded-lg border">
      <ul className="divide-y">
        {items
          .slice(0, most)
          .map(children)
          .map((row) => (
            <li key={row.key}>{row}</li>
          ))}
      </ul>
      {rest > 0 && (
        <button
          type="button"
          className="block w-full px-3 py-1.5 text-left text-muted hover:bg-hover"
          onClick={() => setMost(most + MORE_AT_ONCE)}
        >
          Show {rest > MORE_AT_ONCE && `${MORE_AT_ONCE} of `}
          {rest.toLocaleString("en")} more
        </button>
      )}
    </div>
  );
}
