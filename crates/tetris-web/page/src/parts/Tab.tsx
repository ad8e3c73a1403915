import type { ComponentChildren, VNode } from "preact";
import { go, linkTo, type Pairs, shownScreen } from "../link.ts";

interface Props {
  screen: string;
  pairs?: Pairs;
  isCurrent: boolean;
  children: ComponentChildren;
}

/** A link within the page. One that leads to what is already shown does nothing. */
export function Tab({ screen, pairs, isCurrent, children }: Props): VNode {
  const click = (event: MouseEvent): void => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere) return;
    event.preventDefault();
    if (!isCurrent || shownScreen.value !== screen) go(screen, pairs);
  };
  return (
    <a href={linkTo(screen, pairs)} aria-current={isCurrent ? "page" : undefined} onClick={click}>
      {children}
    </a>
  );
}
