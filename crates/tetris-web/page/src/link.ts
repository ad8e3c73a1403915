// The address: `#/SCREEN?KEY=VALUE&…`. All of it stays in the browser.

import { signal } from "@preact/signals";

export const LONGEST_LINK = 64_000;
export const FIRST_SCREEN = "evolve";
/** In milliseconds. Browsers limit how often the address may be written. */
const BETWEEN_WRITES = 350;
/** Marks the entries of the browser's history that have been followed since the page was loaded. */
const VISIT = Math.random();

export type Pairs = [string, string][];

export interface Route {
  screen: string;
  pairs: Pairs;
  /** Whether the visitor has come back to it by Back or Forward. */
  isReturn: boolean;
  /** Why it cannot be followed. */
  fault?: string;
}

/** As last read or written. The address changes some time before `hashchange` tells of it. */
let known = "";
let unwritten: string | undefined;
let cooling: number | undefined;

function arrive(): Route {
  const isReturn = history.state === VISIT;
  history.replaceState(VISIT, "");
  known = location.hash;
  unwritten = undefined;
  const [, name = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(known) ?? [];
  const screen = name || FIRST_SCREEN;
  if (known.length > LONGEST_LINK) {
    const fault = `A link may have up to ${LONGEST_LINK.toLocaleString("en")} characters.`;
    return { screen, pairs: [], isReturn, fault };
  }
  return { screen, pairs: [...new URLSearchParams(query)], isReturn };
}

/** Where the visitor has asked to go. */
export const route = signal(arrive());
/** The screen that is on show, once its link has been followed. */
export const shownScreen = signal<string | null>(null);

addEventListener("hashchange", () => (route.value = arrive()));

export function linkTo(screen: string, pairs: Pairs = []): string {
  const query = new URLSearchParams(pairs).toString();
  return `#/${screen}${query && "?"}${query}`;
}

function write(): void {
  if (unwritten !== undefined && location.hash === known && unwritten !== known) {
    history.replaceState(VISIT, "", unwritten);
    known = location.hash;
  }
  unwritten = undefined;
}

function writeAndCool(): void {
  cooling = unwritten === undefined ? undefined : window.setTimeout(writeAndCool, BETWEEN_WRITES);
  write();
}

/** Brings the address up to date with what a screen shows. */
export function remember(screen: string, pairs: Pairs): void {
  const link = linkTo(screen, pairs);
  unwritten = link.length > LONGEST_LINK ? linkTo(screen) : link;
  if (cooling === undefined) writeAndCool();
}

/** Without `pairs`, the screen shows what it was left with. */
export function go(screen: string, pairs: Pairs = []): void {
  write();
  history.pushState(null, "", linkTo(screen, pairs));
  route.value = { ...arrive(), pairs, fault: undefined };
}

/** As `go`, in place of a link that only leads on, which would otherwise trap the Back button. */
export function redirect(screen: string, pairs: Pairs = []): void {
  history.replaceState(null, "", linkTo(screen, pairs));
  route.value = { ...arrive(), pairs, fault: undefined };
}

export const isSameLink = (one: Pairs, other: Pairs): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

/** The pair for `key`, if it has a value. */
export const pairIf = (key: string, value?: string | null): Pairs => (value ? [[key, value]] : []);

export function refuseRepeats(pairs: Pairs): void {
  const seen = new Set<string>();
  for (const [key] of pairs) {
    if (seen.has(key)) throw new Error(`${key} is given twice`);
    seen.add(key);
  }
}
