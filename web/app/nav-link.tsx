import clsx from "clsx";
import type { ComponentProps } from "react";
import { Link } from "wouter";

export function NavLink({ current, href, ...rest }: ComponentProps<"a"> & { href: string; current: boolean }) {
  return (
    <Link
      href={href}
      aria-current={current ? "page" : undefined}
      className={clsx(
        "flex h-7 min-w-0 grow items-center gap-2 rounded-md px-2 -outline-offset-2",
        current ? "bg-line/70 font-medium" : "hover:bg-hover",
      )}
      {...rest}
    />
  );
}
