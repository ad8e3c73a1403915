// The engine for short requests, and what it offers.

import { signal } from "@preact/signals";
import { Engine } from "./Engine.ts";
import type { Catalogue } from "./requests.ts";

export const shared = new Engine();

/** Empty only until the first screen is drawn. */
export const catalogue = signal<Catalogue>({
  agents: [],
  recipes: [],
  options: [],
  features: [],
  shapes: {},
  kernel: "",
});
