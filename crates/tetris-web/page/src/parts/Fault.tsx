import type { VNode } from "preact";

/** What is wrong, beside the thing that it is wrong with. */
export function Fault({ children }: { children?: string | null }): VNode | null {
  return children ? (
    <p class="fault" role="alert">
      {children}
    </p>
  ) : null;
}
