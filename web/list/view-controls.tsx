import { ArrowDownWideNarrow, ListFilter, Rows3, X } from "lucide-react";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { getParams, setParams, toggleParam, useParams } from "#web/live/url.ts";
import type { Option } from "#web/ui/option-list.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { FACETS, type Facet, type FacetId, FILTERS, groupRows } from "./facets.tsx";
import { useSort } from "./filtering.ts";
import type { Search } from "./search.ts";
import { SORT_IDS, SORTS } from "./sorting.ts";

function filterOptions(rows: IssueRow[]): Option[] {
  return FILTERS.flatMap((id) => {
    const facet: Facet = FACETS[id];
    const chosen = getParams(id);
    return groupRows(rows, facet, useLive.getState())
      .filter(({ value }) => value)
      .map(({ value, name, rows }) => ({
        value: `${id}=${value}`,
        label: name,
        hint: `${facet.name} · ${rows.length}`,
        icon: facet.iconOf(value),
        selected: chosen.includes(value),
      }));
  });
}

/** `rows` are those that the filters choose from. */
export function FilterPicker({ rows }: { rows: IssueRow[] }) {
  const toggle = (choice: string) => {
    const [id = "", ...value] = choice.split("=");
    toggleParam(id, value.join("="));
  };
  return (
    <Picker icon={ListFilter} label="Filter by" multiple options={() => filterOptions(rows)} onPick={toggle}>
      Filter
    </Picker>
  );
}

function FilterChip({ id, value }: { id: FacetId; value: string }) {
  const facet: Facet = FACETS[id];
  const name = useLive((state) => facet.nameOf(value, state));
  return (
    <button
      type="button"
      aria-label={`Remove filter ${facet.name} ${name}`}
      className="chip h-6 border-transparent bg-accent-soft text-accent"
      onClick={() => toggleParam(id, value)}
    >
      {facet.name}: <span className="max-w-48 truncate font-medium">{name}</span>
      <X className="size-3" />
    </button>
  );
}

export function FilterChips() {
  const filters = useParams(FILTERS);
  return FILTERS.flatMap((id) =>
    filters[id].map((value) => <FilterChip key={`${id}=${value}`} id={id} value={value} />),
  );
}

/** On a phone the button's icon stands for the name. */
function Setting({ name, value }: { name: string; value: string | undefined }) {
  return (
    <span>
      <span className={value && "max-sm:sr-only"}>{name}:</span> {value ?? "None"}
    </span>
  );
}

export function SortPicker({ search }: { search: Search }) {
  const sort = useSort();
  return (
    <Picker
      icon={ArrowDownWideNarrow}
      label="Sort by"
      disabled={Boolean(search.order)}
      options={() => SORT_IDS.map((id) => ({ value: id, label: SORTS[id].name, selected: id === sort }))}
      onPick={(id) => setParams({ sort: id === "priority" ? null : id })}
    >
      <Setting name="Sort" value={search.order ? "Query" : SORTS[sort].name} />
    </Picker>
  );
}

interface GroupPickerProps {
  label: string;
  choices: readonly FacetId[];
  current: FacetId | undefined;
  /** Called with a facet's id, or `none`. */
  onPick: (choice: string) => void;
}

export function GroupPicker({ label, choices, current, onPick }: GroupPickerProps) {
  const options = () => [
    ...choices.map((id) => ({ value: id, label: FACETS[id].name, selected: id === current })),
    { value: "none", label: "None", selected: !current },
  ];
  return (
    <Picker icon={Rows3} label={`${label} by`} options={options} onPick={onPick}>
      <Setting name={label} value={current && FACETS[current].name} />
    </Picker>
  );
}
