// Handing things to the visitor: files, and text on the clipboard.

import type { Answer, Bytes } from "./engine/requests.ts";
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
export async function saveAnswer(name: string, answer: Promise<Answer<null>>): Promise<void> {
  save(name, (await answer).parts[0] ?? "");
}

/**
 * Safari allows a write only during the click itself. So call this without waiting for anything,
 * and give it a promise of any text that an engine has yet to make.
 */
export async function copy(text: string | Promise<string>, what: string): Promise<void> {
  if (!isSecureContext) {
    throw new Error("Browsers allow copying only on https or on this computer.");
  }
  if (typeof text === "string") {
    await navigator.clipboard.writeText(text);
  } else {
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    // If the text cannot be made, that is the failure to tell of.
    await Promise.all([blob, written]);
  }
  tell(`${what} copied`);
}

export async function copyLink(screen: string, pairs: Pairs): Promise<void> {
  const link = linkTo(screen, pairs);
  if (link.length > LONGEST_LINK) {
    throw new Error("This is too large for a link. Share it as a file.");
  }
  await copy(new URL(link, location.href).href, "Link");
}
