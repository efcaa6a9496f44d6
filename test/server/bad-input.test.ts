import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("bad input is refused in a plain sentence that names the cause", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, api, issue } = await watch(project);
  const refusals: Array<[method: string, path: string, body: unknown, sentence: string]> = [
    ["PATCH", api, { name: "  " }, "The name cannot be empty."],
    ["PATCH", api, { name: "n".repeat(81) }, "The name may be 80 characters at most."],
    ["PATCH", api, undefined, "The request's body is missing."],
    ["PATCH", api, '{"name":', "The request's body is not valid JSON."],
    ["GET", `${api}/search?q=${"a".repeat(4001)}`, undefined, "The search may be 4,000 characters at most."],
    ["GET", `${api}/query`, undefined, "The search is missing."],
    ["GET", `${issue(id)}/diff?version=HEAD..main`, undefined, "That is no version of any code."],
    ["POST", "/api/projects", { path: "file:///%zz" }, "file:///%zz is not the address of a folder."],
    ["POST", "/api/projects", { path: "file:///a%2Fb" }, "file:///a%2Fb is not the address of a folder."],
    ["POST", "/api/projects", { path: "/no\0where" }, "There is no folder /no\0where."],
    ["POST", `${api}/issues`, { title: 1, points: 1.5 }, "The title must be text. The points must be a whole number."],
    ["PATCH", issue(id), { set: { status: "closed" } }, "“status” cannot be set here."],
    [
      "POST",
      `${issue(id)}/reviews`,
      { seen: { status: "open" }, summary: "" },
      "The decision must be “approved” or “changes_requested”.",
    ],
  ];
  for (const [method, path, body, message] of refusals) {
    expect.soft((await dashboard.request(method, path, body)).body.error).toEqual({ code: "invalid", message });
  }
});
