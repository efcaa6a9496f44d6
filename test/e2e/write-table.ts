import { join } from "node:path";
import type { Page } from "@playwright/test";
import { monitorSchema } from "#shared/td.ts";
import { approveByKey, expect, panelOf } from "#test/support/browser.ts";
import type { Dashboard } from "#test/support/dashboard.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { SeedIssue } from "#test/support/seed.ts";
import type { Serve } from "#test/support/serve.ts";
import { card, cardIds, cell, drag, dragByKeys } from "./board-support.ts";
import { pick } from "./editing-support.ts";

/** Every kind of write that the page makes. misreports.spec.ts plays each under each fault. */

/** A fresh issue for each fault, and another to relate it to. Text that is written carries the id. */
interface Subject {
  page: Page;
  project: ScratchProject;
  serve: Serve;
  dashboard: Dashboard;
  /** The dashboard's id for the project. */
  key: string;
  id: string;
  other: string;
}

export interface Write {
  issue?: SeedIssue;
  /** Brings about what `act` needs, and gives the address to act at. By default, the issue's panel. */
  at?: (subject: Subject) => Promise<string>;
  act: (subject: Subject) => Promise<unknown>;
  /** How many times td holds it. */
  inTd: (subject: Subject) => Promise<number>;
  /** What the page shows only once it is saved. */
  says: (subject: Subject) => Promise<unknown>;
  /** For a write of two steps: what the page says if only the second fails. */
  half?: RegExp;
  /** td has no part in it, so `inTd` asks td-tower. */
  isOwn?: true;
}

const AGENT = "ses_5eed00";
const IN_REVIEW = { status: "in_review", implementer_session: AGENT };
const ASKS = { logs: [{ type: "blocker", message: "Which key?" }], implementer_session: AGENT };

type Step = (subject: Subject) => Promise<unknown>;
const steps =
  (...all: Step[]): Step =>
  async (subject) => {
    for (const step of all) await step(subject);
  };
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const click =
  (name: string): Step =>
  ({ page }) =>
    button(page, name).last().click();
const fill =
  (name: string): Step =>
  ({ page, id }) =>
    box(page, name).last().fill(`Words about ${id}`);
const key = (name: string): Step => steps(offers("Close panel"), ({ page }) => page.keyboard.press(name));
const tick =
  (name: string): Step =>
  ({ page }) =>
    page.getByLabel(name).check();

const shows =
  (text: string | RegExp): Step =>
  ({ page }) =>
    expect(page.getByText(text).first()).toBeVisible();
const offers =
  (name: string): Step =>
  ({ page }) =>
    expect(button(page, name)).toBeVisible();
const emptied =
  (name: string): Step =>
  ({ page }) =>
    expect(box(page, name)).toHaveValue("");
const isInClosed: Step = ({ page, id }) => expect(card(cell(page, "Closed"), id)).toBeVisible();
const isBelowOther: Step = ({ page, id, other }) =>
  expect.poll(() => cardIds(cell(page, "Backlog"))).toEqual([other, id]);

/** Counts a text, by default the subject's words, in what a command prints. */
const count =
  (command: string, text?: string) =>
  async ({ project, id }: Subject) => {
    const { stdout } = await project.attempt(command.replace("ID", id).split(" "));
    return stdout.split(text?.replace("ID", id) ?? `Words about ${id}`).length - 1;
  };
const lacks = (command: string, text?: string) => async (subject: Subject) => 1 - (await count(command, text)(subject));
const status = (name: string) => count("show ID --json", `"status": "${name}"`);

const chooseSprint: Step = async ({ page }) => {
  await page.getByRole("dialog").getByTitle("Sprint").click();
  await pick(page, "May");
};

const review = async ({ key, id }: Subject) => `/inbox?item=${key}/${id}`;
async function reviewOfCode(subject: Subject): Promise<string> {
  await subject.project.commit(`Do ${subject.id}`, { [`${subject.id}.txt`]: "done\n" });
  return review(subject);
}
async function reviewWithThread(subject: Subject): Promise<string> {
  await subject.project.td("comment", subject.id, "Remarks:\n1. Too slow");
  return review(subject);
}
const board =
  (query: string) =>
  async ({ id }: Subject) =>
    `/board?q=${id}&${query}`;
const after = (command: (subject: Subject) => string[]) => async (subject: Subject) => {
  await subject.project.td(...command(subject));
  return `/?issue=${subject.key}/${subject.id}`;
};

async function savedBoard({ project, key, id, other }: Subject): Promise<string> {
  await project.td("board", "create", `Board${id}`, "--query", `id = ${id} OR id = ${other} sort:id`);
  const boards: Array<{ id: string; name: string }> = await project.json("board", "list");
  return `/board?view=backlog&board=${key}/${boards.find(({ name }) => name === `Board${id}`)?.id}`;
}
const movedDown = async ({ project, id, other }: Subject) => {
  const shown = await project.td("board", "show", `Board${id}`);
  return Number(shown.lastIndexOf(id) > shown.lastIndexOf(other));
};
const moveDown: Step = async ({ page, id }) => {
  await card(page, id).focus();
  await dragByKeys(page, "ArrowDown", "Space");
};

async function pinnedBoard(subject: Subject): Promise<string> {
  const address = await savedBoard(subject);
  await subject.project.td("board", "move", `Board${subject.id}`, subject.other, "1");
  return address;
}
const unpinOther: Step = ({ page, other }) => button(page, `Unpin ${other}`).click();

/** Another project, named by the subject's id. */
const secondProject = ({ project, id }: Subject) => project.sandbox.project(id);
const withFolder = (subject: Subject) => secondProject(subject).then(() => "/");
async function withProject(subject: Subject): Promise<string> {
  await subject.dashboard.call("POST", "/api/projects", { path: (await secondProject(subject)).root });
  return "/";
}
const fillFolder: Step = ({ page, project, id }) => box(page, "Folder").fill(join(project.sandbox.path, id));
const editProject: Step = async ({ page, id }) => {
  await page.getByRole("navigation", { name: "Projects" }).getByText(id).hover();
  await button(page, `Rename or remove ${id}`).click();
};
const closesDialog: Step = ({ page }) => expect(page.getByRole("dialog")).toBeHidden();
const projectsNamed = (name: string) => async (subject: Subject) => {
  const tab = await subject.dashboard.connect();
  tab.close();
  return tab.projects.filter((info) => info.name === name.replace("ID", subject.id)).length;
};

// biome-ignore format: one write to a line
export const WRITES: Record<string, Write> = {
  "a priority": { act: key("1"), inTd: count("show ID --json", '"priority": "P1"'), says: offers("Undo") },
  "a description": { act: steps(click("Add description"), fill("Description"), click("Save")), inTd: count("show ID"), says: offers("Undo") },
  "a new issue": { act: steps(click("New issue"), fill("Title"), chooseSprint, click("Create issue")), inTd: count("list"), says: shows(/^Created td-\w+ in/), half: /created without its sprint/ },
  "a deletion": { act: steps(click("Delete issue"), click("Delete")), inTd: lacks("list", "issue ID"), says: shows(/^Deleted td-/) },
  "the focus": { act: click("Focus"), inTd: isFocused, says: shows(/^Focused td-/) },
  "a comment": { act: steps(fill("Comment"), click("Add comment")), inTd: count("comments ID"), says: emptied("Comment") },
  "a comment's deletion": { at: after(({ id }) => ["comment", id, `Words about ${id}`]), act: steps(click("Delete comment"), click("Delete for good")), inTd: lacks("comments ID"), says: ({ page }) => expect(panelOf(page)).not.toContainText("Words about") },
  "a dependency": { act: steps(click("Add dependency"), ({ page, other }) => pick(page, other)), inTd: waitsForOther, says: shows("Waits for") },
  "a dependency's removal": { at: after(({ id, other }) => ["dep", "add", id, other]), act: ({ page, other }) => button(page, `Remove ${other} from Waits for`).click(), inTd: async (subject) => 1 - (await waitsForOther(subject)), says: ({ page }) => expect(panelOf(page)).not.toContainText("Waits for") },
  "a move": { act: steps(fill("Reason"), click("Block")), inTd: count("show ID"), says: steps(offers("Unblock"), emptied("Reason")) },
  "a release": { issue: { status: "in_progress", implementer_session: AGENT }, act: click("Release"), inTd: status("open"), says: shows(/^Released td-/), half: /was blocked, but not unblocked/ },
  "an approval": { issue: IN_REVIEW, at: review, act: ({ page }) => approveByKey(page), inTd: status("closed"), says: shows(/^Approved td-/) },
  "an approval of code": { issue: IN_REVIEW, at: reviewOfCode, act: ({ page }) => approveByKey(page), inTd: count("comments ID", "Approved code"), says: shows(/^Approved td-/), half: /is approved, but td has no record/ },
  "a rejection": { issue: IN_REVIEW, at: review, act: steps(fill("Reason"), click("Reject")), inTd: count("show ID"), says: shows(/^Rejected td-/) },
  "a remark": { issue: IN_REVIEW, at: reviewOfCode, act: steps(click("Remark on the file"), fill("Remark"), click("Reject")), inTd: count("show ID"), says: shows(/^Rejected td-/) },
  "a thread's resolution": { issue: IN_REVIEW, at: reviewWithThread, act: click("Resolve"), inTd: count("comments ID", "Resolved remark"), says: offers("Reopen") },
  "a recorded review": { issue: IN_REVIEW, act: steps(click("Review options"), tick("Record only"), fill("Reason"), click("Record changes requested")), inTd: count("show ID", "Review recorded"), says: emptied("Reason") },
  "an answer": { issue: { ...ASKS, status: "in_progress" }, at: review, act: steps(fill("Your answer"), click("Send answer")), inTd: count("comments ID"), says: shows("Sent."), half: /agent can read your answer, but/ },
  "an answer that unblocks": { issue: { ...ASKS, status: "blocked" }, at: review, act: steps(fill("Your answer"), click("Answer and unblock")), inTd: count("comments ID"), says: shows("Sent."), half: /It is unblocked.*but/ },
  "a drop": { at: board(""), act: ({ page, id }) => drag(page, id, cell(page, "Closed")), inTd: status("closed"), says: isInClosed },
  "a new board": { at: board(""), act: steps(click("Saved boards"), ({ page }) => pick(page, "New board"), fill("Name"), click("Save board")), inTd: count("board list"), says: offers("Edit board") },
  "a board's name": { at: savedBoard, act: steps(click("Edit board"), fill("Name"), click("Save board")), inTd: count("board list"), says: closesDialog },
  "a board's deletion": { at: savedBoard, act: steps(click("Edit board"), click("Delete board"), click("Delete")), inTd: lacks("board list", "BoardID"), says: ({ page }) => expect(page).not.toHaveURL(/board=/) },
  "a card's place": { at: savedBoard, act: moveDown, inTd: movedDown, says: isBelowOther, half: /Some pins were saved/ },
  "an unpinning": { at: pinnedBoard, act: unpinOther, inTd: async (subject) => 1 - (await movedDown(subject)), says: ({ page, other }) => expect(button(page, `Unpin ${other}`)).toBeHidden() },
  "a new project": { isOwn: true, at: withFolder, act: steps(click("Add project"), fillFolder, click("Add")), inTd: projectsNamed("ID"), says: closesDialog },
  "a project's name": { isOwn: true, at: withProject, act: steps(editProject, fill("Name"), click("Rename")), inTd: projectsNamed("Words about ID"), says: closesDialog },
  "a project's removal": { isOwn: true, at: withProject, act: steps(editProject, click("Remove from dashboard")), inTd: async (subject) => 1 - (await projectsNamed("ID")(subject)), says: closesDialog },
};

async function waitsForOther({ project, id, other }: Subject): Promise<number> {
  return Number((await project.td("dep", id)).includes(other));
}

async function isFocused({ serve, id }: Subject): Promise<number> {
  return Number((await serve.data(monitorSchema, "GET", "/monitor")).monitor.focused_issue?.id === id);
}
