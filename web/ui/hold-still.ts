import { useMemo, useRef, useState } from "react";

/** The value as it was when the hold began. */
export function useHeld<Value>(value: Value, held: boolean): Value {
  const [kept, keep] = useState(value);
  if (!held && kept !== value) keep(value);
  return held ? kept : value;
}

const AIM_MS = 500;

/** Whether the pointer is on its way to something in an element: moving over it, or pressed. */
export function useAiming() {
  const [aiming, setAiming] = useState(false);
  const timer = useRef(0);
  const handlers = useMemo(() => {
    const aim = ({ buttons }: { buttons: number }) => {
      setAiming(true);
      clearTimeout(timer.current);
      if (buttons === 0) timer.current = window.setTimeout(() => setAiming(false), AIM_MS);
    };
    const rest = () => setAiming(false);
    return { onPointerMove: aim, onPointerDown: aim, onPointerUp: aim, onPointerLeave: rest, onPointerCancel: rest };
  }, []);
  return [aiming, handlers] as const;
}
