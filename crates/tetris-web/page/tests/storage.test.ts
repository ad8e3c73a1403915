// What the page keeps in a browser: across tabs, across reloads and across releases.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import {
  button,
  counter,
  enter,
  expect,
  field,
  link,
  QUICK_RUN,
  saved,
  tap,
  test,
  train,
  visit,
} from "./lab.ts";

const runs = (page: Page) => page.getByRole("region", { name: "Your runs" });

test("a tab that is behind neither overwrites a run nor goes on from its own place", async ({
  page,
  context,
}) => {
  await train(page);
  await enter(field(page, "generations"), "9");
  await expect(counter(page, "generation")).toHaveText("3 of 9");
  const [following, frozen] = [await context.newPage(), await context.newPage()];
  // A browser may freeze a tab in the background, which then hears nothing from the others.
  await frozen.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  for (const tab of [following, frozen]) {
    await tab.goto("/");
    await expect(counter(tab, "generation")).toHaveText(/^3 of/);
  }
  await button(page, "Resume").click();
  await expect(counter(following, "generation")).toHaveText("9 of 9");
  await page.close();

  await enter(field(frozen, "generations"), "4");
  await expect(counter(frozen, "generation")).toHaveText("9 of 9");
  await following.reload();
  await expect(counter(following, "generation")).toHaveText("9 of 9");
});

test("two tabs keep each other's keys", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto("/#/play");
  await button(page, "Drop Space").click();
  await page.keyboard.press("x");
  await button(other, "Turn ↑").click();
  await other.keyboard.press("w");
  await expect(button(other, "Drop X")).toBeVisible();
  await page.reload();
  await expect(button(page, "Turn W")).toBeVisible();
  await button(page, "Start").click();
  await expect(button(page, "Pause")).toBeEnabled();
  await tap(page, "KeyX");
  await expect(counter(page, "pieces")).toHaveText("1");
});

test("runs can be told apart, renamed, started over and deleted", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => {
      sessionStorage.setItem("asked to persist", "yes");
      return Promise.resolve(false);
    };
  });
  await train(page, { seed: "7" });
  await expect(runs(page)).toContainText(/3 generations, [\d.]+ pieces.*seed 7/s);
  await expect(runs(page)).toContainText("This browser may delete them");
  expect(await page.evaluate(() => sessionStorage.getItem("asked to persist"))).toBe("yes");
  await enter(field(page, "Name of the run"), "Lucky");
  await expect(button(page, "Delete Lucky")).toBeVisible();

  await button(page, "Start over").click();
  await expect(counter(page, "generation")).toHaveText("0 of 3");
  await expect(field(page, "seed")).toHaveValue("7");
  await page.reload();
  await expect(field(page, "Name of the run")).toHaveValue("Lucky");
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Delete Lucky").click();
  await expect(runs(page)).toHaveCount(0);
});

test("a large run is not written after every generation, but when it pauses", async ({ page }) => {
  await page.addInitScript(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.length > 1e6) sessionStorage.writes = Number(sessionStorage.writes ?? 0) + 1;
      return put.call(this, value, key);
    };
    // With the clock at a standstill, no machine is slow enough for a second write to fall due.
    performance.now = () => 1;
  });
  const small = {
    "optimizer.population": "60",
    "fitness.openings": "1",
    "fitness.max-pieces": "2",
    "validation.max-pieces": "2",
  };
  await page.goto(link("evolve", { recipe: "keynet-dense", generations: "4", ...small }));
  await expect(counter(page, "generation")).toHaveText("0 of 4");
  await button(page, "Start").click();
  await expect(runs(page)).toContainText("4 generations");
  expect(await page.evaluate(() => sessionStorage.writes)).toBe("2");
});

test("what the first release stored opens whole", async ({ page, tetris }) => {
  const stored = JSON.parse(readFileSync(new URL("stored/a18c91a.json", import.meta.url), "utf8"));
  await page.goto("/licenses.md");
  await page.evaluate(async ({ local, databases }) => {
    for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
    for (const { name, store, entries } of databases) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => {
        const made = opening.result.createObjectStore(store);
        for (const [key, value] of entries) {
          const isBytes = typeof value === "string";
          made.put(
            isBytes ? Uint8Array.from(atob(value), (byte) => byte.charCodeAt(0)) : value,
            key,
          );
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }
  }, stored);

  await page.goto("/");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(12, 15, 21)");
  // The draft that was last worked on is shown, and the run before it is listed.
  await expect(field(page, "seed")).toHaveValue("7");
  await expect(runs(page)).toContainText(/3 generations.*6x6/s);
  await button(runs(page), "Open").click();
  await button(page, "Keep going").click();
  await expect(counter(page, "generation")).toHaveText("6 of 6");
  const { recipe, ...settings } = { ...QUICK_RUN, generations: "6" };
  const flags = Object.entries(settings).map(([path, value]) => `--set ${path}=${value}`);
  tetris(`evolve ${recipe} ${flags.join(" ")} --out run`);
  expect(await saved(page, "checkpoint")).toEqual(
    readFileSync(test.info().outputPath("run/checkpoint")),
  );

  await visit(page, "Play");
  await expect(button(page, "Drop X")).toBeVisible();
  await expect(page.getByLabel("Delay before repeats")).toHaveValue("300");
});
