// Where cargo builds. `cargo xtask` says so when that is not the usual place.

import { fileURLToPath } from "node:url";

export const target: string =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
/** It has light.wasm and whole.wasm. */
export const engines = `${target}/wasm32-unknown-unknown/web`;
