import { defineConfig } from "vite";
import { engine, target } from "./paths.ts";

export default defineConfig({
  // Relative addresses let any folder of any host serve it.
  base: "./",
  resolve: { alias: [{ find: /^engine\.wasm/, replacement: engine }] },
  build: {
    outDir: `${target}/site`,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
  },
  preview: { host: "127.0.0.1", port: 8420 },
});
