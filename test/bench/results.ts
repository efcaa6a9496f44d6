import { readFileSync, writeFileSync } from "node:fs";

/** Figures by table, row and column, printed as Markdown. */
export class Results {
  private readonly tables = new Map<string, Map<string, Map<string, number>>>();

  /** Returns a function that notes one column's figures. */
  column(table: string, column: string): Note {
    const rows = this.tables.get(table) ?? new Map<string, Map<string, number>>();
    this.tables.set(table, rows);
    return (row, value) => {
      rows.set(row, (rows.get(row) ?? new Map<string, number>()).set(column, value));
      console.error(`${table} | ${row} | ${column}: ${format(value)}`);
    };
  }

  /** Adds a column that says how many times `slower` is `faster`, in the rows that have both. */
  ratio(column: string, slower: string, faster: string): void {
    for (const cells of [...this.tables.values()].flatMap((rows) => [...rows.values()])) {
      const [top, bottom] = [cells.get(slower), cells.get(faster)];
      if (top !== undefined && bottom !== undefined) cells.set(column, top / bottom);
    }
  }

  toMarkdown(): string {
    const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
    return [...this.tables]
      .map(([title, rows]) => {
        const columns = [...new Set([...rows.values()].flatMap((cells) => [...cells.keys()]))];
        const body = [...rows].map(([row, cells]) => line([row, ...columns.map((name) => format(cells.get(name)))]));
        return [line([title, ...columns]), line(["---", ...columns.map(() => "---:")]), ...body].join("\n");
      })
      .join("\n\n");
  }

  /** Puts each figure into the cell of a Markdown file that has its table's, row's and column's names. */
  writeInto(file: string): void {
    const updated = readFileSync(file, "utf8").replace(/(^\|.*\n)+/gm, (table) => {
      const lines = table.split("\n").map((line) => line.split("|"));
      const [, title = "", ...columns] = lines[0]?.map((cell) => cell.trim()) ?? [];
      for (const cells of lines) {
        const figures = this.tables.get(title)?.get(cells[1]?.trim() ?? "");
        for (const [index, column] of columns.entries()) {
          const [figure, old = ""] = [figures?.get(column), cells[index + 2]];
          if (figure !== undefined) cells[index + 2] = ` ${format(figure)} `.padStart(old.length);
        }
      }
      return lines.map((cells) => cells.join("|")).join("\n");
    });
    writeFileSync(file, updated);
  }
}

export type Note = (row: string, value: number) => void;

function format(value: number | undefined): string {
  return value?.toLocaleString("en", Math.abs(value) < 10 ? { maximumSignificantDigits: 2 } : WHOLE) ?? "";
}

const WHOLE = { maximumFractionDigits: 0 };
