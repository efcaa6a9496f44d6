import { type UseMutationOptions, useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { toast } from "./toast.tsx";

/** Whether the component is still on screen, for code that runs after a wait. */
export function useIsShown(): () => boolean {
  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);
  return () => shown.current;
}

/** A mutation whose failure the caller shows. If the user has moved on by then, a toast does, naming its `subject`. */
export function useWrite<Result, Input = void>(subject: string, options: UseMutationOptions<Result, Error, Input>) {
  const isShown = useIsShown();
  return useMutation({
    ...options,
    onSettled: (_, error) => error && !isShown() && toast(`${subject}: ${error.message}`, { failure: true }),
  });
}
