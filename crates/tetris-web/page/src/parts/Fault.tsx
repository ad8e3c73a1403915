import type { VNode } from "preact";

/**
 * What is wrong, beside the thing that it is wrong with. Any lines after a message's first quote the
 * input and point into it, which works only in letters of one width that are not wrapped.
 */
export function Fault({
  children,
  note,
}: {
  children?: string | null;
  note?: string;
}): VNode | null {
  if (!children) return null;
  const [first, ...quoted] = children.trimEnd().split("\n");
  return (
    <div class="fault" role="alert">
      <p>{first}</p>
      {quoted.length > 0 && <pre tabIndex={0}>{quoted.join("\n")}</pre>}
      {note && <p class="note">{note}</p>}
    </div>
  );
}
