// Handing things to the visitor: files, and text on the clipboard.

import type { Answered } from "./engine/Engine.ts";
import type { Bytes } from "./engine/requests.ts";
import { linkTo, LONGEST_LINK, type Pairs } from "./link.ts";
import { tell } from "./notices.ts";

export function save(name: string, contents: Bytes | string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** Saves the part that a request answers with. */
export async function saveAnswer(name: string, answered: Promise<Answered<null>>): Promise<void> {
  save(name, (await answered).parts[0] ?? "");
}

export async function copy(text: string, what: string): Promise<void> {
  if (!isSecureContext)
    throw new Error("Browsers allow copying only on https or on this computer.");
  await navigator.clipboard.writeText(text);
  tell(`${what} copied`);
}

export async function copyLink(screen: string, pairs: Pairs): Promise<void> {
  const link = linkTo(screen, pairs);
  if (link.length > LONGEST_LINK)
    throw new Error("This is too large for a link. Share it as a file.");
  await copy(new URL(link, location.href).href, "Link");
}
