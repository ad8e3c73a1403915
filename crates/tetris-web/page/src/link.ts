// The address: `#/SCREEN?KEY=VALUE&…`. All of it stays in the browser.

import { signal } from "@preact/signals";

export const LONGEST_LINK = 64_000;

export type Pairs = [string, string][];

export interface Route {
  screen: string;
  pairs: Pairs;
  /** Why it cannot be followed. */
  fault?: string;
  /** Counts up, so that going to the same screen again starts it anew. */
  visit: number;
}

let visits = 0;

function parse(hash: string): Route {
  const [, screen = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const route = { screen: screen || "evolve", pairs: [], visit: visits++ };
  if (hash.length > LONGEST_LINK) {
    return {
      ...route,
      fault: `A link may have up to ${LONGEST_LINK.toLocaleString("en")} characters.`,
    };
  }
  return { ...route, pairs: [...new URLSearchParams(query)] };
}

export const route = signal(parse(location.hash));
/** Where each screen was left. */
export const places = signal<Record<string, string>>({});

let pending: number | undefined;
/** As last read or written. The address changes some time before `hashchange` tells of it. */
let known = location.hash;

addEventListener("hashchange", () => {
  clearTimeout(pending);
  known = location.hash;
  route.value = parse(known);
});

export function linkTo(screen: string, pairs: Pairs = []): string {
  const query = new URLSearchParams(pairs).toString();
  return `#/${screen}${query && "?"}${query}`;
}

export function go(screen: string, pairs: Pairs = []): void {
  clearTimeout(pending);
  history.pushState(null, "", linkTo(screen, pairs));
  known = location.hash;
  route.value = { screen, pairs, visit: visits++ };
}

/** Brings the address up to date. Browsers limit how often that may be done. */
export function remember(screen: string, pairs: Pairs): void {
  const link = linkTo(screen, pairs);
  places.value = { ...places.peek(), [screen]: link };
  clearTimeout(pending);
  pending = window.setTimeout(() => {
    if (location.hash !== known) return;
    history.replaceState(null, "", link);
    known = location.hash;
  }, 250);
}
