import { useMemo } from "react";
import { navigate, useLocationProperty } from "wouter/use-browser-location";

/** The view's state lives in the query string, so that every view has a URL. */

export type Params = Record<string, string | string[] | null>;

export const getParam = (name: string) => new URLSearchParams(location.search).get(name) ?? "";
export const getParams = (name: string) => new URLSearchParams(location.search).getAll(name);

export function useParam(name: string): string {
  return useLocationProperty(() => getParam(name));
}

/** The values of several repeatable parameters. The result keeps its identity until one of them changes. */
export function useParams<Name extends string>(names: readonly Name[]): Record<Name, string[]> {
  const encoded = useLocationProperty(() => JSON.stringify(Object.fromEntries(names.map((n) => [n, getParams(n)]))));
  return useMemo(() => JSON.parse(encoded), [encoded]);
}

/** An address with these parameters set, and those that are empty removed. */
export function hrefWith(params: Params, path = location.pathname, search = location.search): string {
  const query = new URLSearchParams(search);
  for (const [name, values] of Object.entries(params)) {
    query.delete(name);
    for (const value of [values].flat()) if (value) query.append(name, value);
  }
  const text = query.toString().replaceAll("%2F", "/");
  return text ? `${path}?${text}` : path;
}

/** Another page, for the same projects unless `params` names others. */
export function pageHref(path: string, params: Params = {}): string {
  return hrefWith({ project: getParams("project"), ...params }, path, "");
}

export function setParams(params: Params, options?: { replace: boolean }): void {
  navigate(hrefWith(params), options);
}

export function toggleParam(name: string, value: string): void {
  const values = getParams(name);
  setParams({ [name]: values.includes(value) ? values.filter((other) => other !== value) : [...values, value] });
}
