import { join } from "node:path";
import Database from "libsql";
import type { ScratchProject } from "./project.ts";

export function openDatabase({ root, tracker }: ScratchProject) {
  const database = new Database(join(root, tracker.folder, "issues.db"));
  database.exec("PRAGMA busy_timeout = 20000");
  return database;
}

export const LONG_AGO = "2020-01-01T00:00:00Z";
export const idOf = (index: number) => `td-b${String(index).padStart(5, "0")}`;

/** Open issues, made in the database because td would take minutes to import them. */
export async function fill(project: ScratchProject, count: number): Promise<void> {
  await project.seed([{ id: idOf(0), created_at: LONG_AGO, updated_at: LONG_AGO }]);
  const database = openDatabase(project);
  const renumber = project.tracker.kind === "td-lite" ? ", seq = NULL" : "";
  database.exec(`
    CREATE TEMP TABLE copies AS
      WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count - 1})
      SELECT issues.* FROM issues, numbers;
    UPDATE copies SET id = printf('td-b%05d', rowid), title = 'A copy' ${renumber};
    INSERT INTO issues SELECT * FROM copies`);
  database.close();
}
