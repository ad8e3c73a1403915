import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { engines, target } from "./paths.ts";
import { instantiate } from "./src/engine/wasm.ts";

const CATALOGUE = "virtual:catalogue";

/** Builds the games' descriptions into the page, which so knows them all before it has any engine. */
const catalogue: Plugin = {
  name: "catalogue",
  resolveId: (id) => (id === CATALOGUE ? id : null),
  load(id) {
    if (id !== CATALOGUE) return null;
    const serve = instantiate(new WebAssembly.Module(readFileSync(`${engines}/whole.wasm`)));
    const outcome = serve("catalogue", {}, []);
    if ("failure" in outcome) throw new Error(outcome.failure.message);
    return `export default ${JSON.stringify(outcome.value)};`;
  },
};

export default defineConfig({
  // Relative addresses let any folder of any host serve it.
  base: "./",
  plugins: [catalogue],
  resolve: { alias: { engines } },
  build: {
    outDir: `${target}/site`,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
  },
  preview: { host: "127.0.0.1", port: 8420 },
});
