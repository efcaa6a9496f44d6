import type { Row } from "#shared/protocol.ts";

const BLANK: Omit<Row, "id"> = {
  title: "",
  status: "open",
  type: "task",
  priority: "P2",
  points: 0,
  labels: [],
  minor: false,
  sprint: "",
  parent_id: null,
  implementer_session: null,
  defer_until: null,
  due_date: null,
  blockers: [],
  created: 0,
  closed: null,
  active: 0,
};

export const rowsOf = (rows: Array<Partial<Row>>): Map<string, Row> =>
  new Map(rows.map((row, index) => [`td-${index}`, { ...BLANK, ...row, id: `td-${index}` }]));
