/** The issues that other issues, boards or documents name. */
export const ID = {
  offline: "td-b7204e",
  recording: "td-2c9f63",
  eviction: "td-f41a08",
  download: "td-86d5c1",
  labels: "td-1e73ba",
  queue: "td-d9082f",
};
