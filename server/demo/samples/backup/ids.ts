/** The issues that other issues, boards or documents name. */
export const ID = {
  release: "td-4d8e25",
  atomic: "td-7a03c9",
  verify: "td-ce6154",
  retention: "td-935bf0",
  prune: "td-20ad7c",
};
