// The engine for short requests that keep nothing, and what it offers.

import { Engine } from "./Engine.ts";

export { default as catalogue } from "virtual:catalogue";

export const shared = new Engine({ startsLight: true });
