import { type ComponentType, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { isField } from "./fields.ts";
import { loadCode } from "./load-code.ts";
import { holdKeys } from "./type-ahead.ts";

/**
 * A component whose code loads when it is first shown, or on `preload()`.
 * React's own `lazy` holds every reveal back for 300 ms, even when the code is already there.
 */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  const preload = async () => {
    Loaded = await loadCode(load);
  };

  function Lazy(props: Props) {
    const [, settle] = useState(false);
    useEffect(() => {
      if (Loaded) return;
      const loading = preload();
      if (!isField(document.activeElement)) void holdKeys(loading);
      // Throwing from an updater hands the failure to the nearest error boundary.
      loading.then(
        () => flushSync(() => settle(true)),
        (error) =>
          settle(() => {
            throw error;
          }),
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : null;
  }

  return Object.assign(Lazy, { preload });
}
