import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { target } from "./paths.ts";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
const address = "http://127.0.0.1:8421";

export default defineConfig({
  testDir: "tests",
  outputDir: `${target}/page-tests`,
  reporter: "list",
  // Training takes every core by itself.
  workers: 1,
  // Only a failing test waits this long, so the limits allow for a slow and busy machine.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: address,
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      args: [
        "--disable-quic",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
  webServer: { command: "vite preview --port 8421 --strictPort", url: address },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "browsers", testMatch: "*.browsers.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
});
