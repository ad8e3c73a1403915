// `cargo xtask bench-web`.

import { readdirSync } from "node:fs";
import { target } from "../paths.ts";
import { button, counter, expect, test } from "./lab.ts";

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

test("dt-20 in one worker, beside the binary on one thread", async ({ page, tetris }) => {
  const asset = (start) =>
    readdirSync(`${target}/site/assets`).find((name) => name.startsWith(start));
  const files = ["worker", "whole"].map((start) => `/assets/${asset(start)}`);
  await page.goto("/#/open");
  const inBrowser = async ([script, wasm]) => {
    const worker = new Worker(script, { type: "module" });
    worker.postMessage(await WebAssembly.compileStreaming(fetch(wasm)));
    const batch = {
      agent: { name: "dt-20" },
      game: { options: {}, seed: "0", number: 0 },
      games: 64,
    };
    let rate = 0;
    // The first of the two gives the browser time to optimise.
    for (const pieces of [2000, 50_000]) {
      const began = performance.now();
      worker.postMessage(["playBatch", { ...batch, pieces }, []]);
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      rate = data.value / (performance.now() - began) / 1000;
    }
    worker.terminate();
    return rate;
  };
  const [ours, theirs] = [[], []];
  for (let round = 0; round < 5; round++) {
    ours.push(await page.evaluate(inBrowser, files));
    const began = performance.now();
    const played = JSON.parse(
      tetris("eval dt-20 --games 64 --max-pieces 50000 --threads 1 --json"),
    );
    theirs.push((64 * played.pieces.mean) / (performance.now() - began) / 1000);
  }
  const [browser, binary] = [ours, theirs].map((rates) => median(rates).toFixed(2));
  console.log(`million pieces a second: ${browser} in the browser, ${binary} in the binary`);
});

test("frames of the first screen, while all cores train", async ({ page }) => {
  await page.goto("/");
  await button(page, "Start").click();
  await expect(counter(page, "generation")).toHaveText(/^[1-9]/);
  const gaps = await page.evaluate(async () => {
    const times = [];
    while (times.length <= 600) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, place) => time - times[place]);
  });
  await expect(button(page, "Pause")).toBeVisible();
  const late = gaps.filter((gap) => gap > 25).length;
  const longest = Math.max(...gaps).toFixed(0);
  console.log(`median ${median(gaps).toFixed(1)} ms; ${late} of 600 late; longest ${longest} ms`);
});
