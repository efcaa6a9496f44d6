export const onDemand =
  <Module>(load: () => Promise<Module>) =>
  (act: (module: Module) => unknown) =>
    void load().then(act);
