import clsx from "clsx";
import type { ComponentProps } from "react";
import { navigate } from "wouter/use-browser-location";
import { hrefWith } from "#web/live/url.ts";
import { followOnClick } from "#web/ui/links.ts";

export function NavLink({ current, href, onClick, ...rest }: ComponentProps<"a"> & { href: string; current: boolean }) {
  const follow = () => href !== hrefWith({}) && navigate(href);
  return (
    <a
      href={href}
      aria-current={current ? "page" : undefined}
      className={clsx(
        "flex h-7 min-w-0 grow items-center gap-2 rounded-md px-2 -outline-offset-2",
        current ? "bg-line/70 font-medium" : "hover:bg-hover",
      )}
      onClick={(event) => {
        onClick?.(event);
        followOnClick(event, follow);
      }}
      {...rest}
    />
  );
}
