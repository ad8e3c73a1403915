// A file can be dropped anywhere on the page.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { openFiles } from "./opening.ts";

export function DropTarget(): VNode | null {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null),
      );
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    const abort = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { signal: abort.signal });
    }
    return () => abort.abort();
  }, []);
  return isOver ? <div class="dropping">Drop it to open it</div> : null;
}
