export interface IssueRef {
  project: string;
  id: string;
}

/** Two projects may hold the same issue id, so an issue is known by both. A joined string is quicker to look up. */
export const keyOf = ({ project, id }: IssueRef) => [project, id].join("/");

export function refOf(key: string): IssueRef {
  const [project = "", ...id] = key.split("/");
  return { project, id: id.join("/") };
}
