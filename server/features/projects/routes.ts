import type { Handlers } from "#server/http/route.ts";
import { locateNamed } from "#server/td/locate.ts";
import { ownChange, ownWrite } from "#server/writes/own.ts";

export const projectRoutes = {
  "POST /projects": ({ projects, body }) => {
    const [first, ...others] = locateNamed(body.path);
    function add() {
      const project = projects.add(first);
      for (const location of others) projects.add(location);
      return project.info;
    }
    return ownWrite(add, () => projects.infos().find(({ root }) => root === first.root));
  },
  "PATCH /projects/:project": ({ projects, project, body: { name } }) =>
    ownChange(
      () => projects.rename(project.id, name),
      () => project.info.name === name,
    ),
  "DELETE /projects/:project": ({ projects, params }) =>
    ownChange(
      () => projects.remove(params.project),
      () => projects.infos().every(({ id }) => id !== params.project),
    ),
  "POST /projects/:project/retry": ({ project }) => ownChange(() => project.connection.retry()),
} satisfies Partial<Handlers>;
