import { Hands } from "../src/play/Hands.ts";
import { button, copied, counter, expect, test } from "./lab.ts";

/** The columns of the falling piece, which is drawn last. */
async function columns(page) {
  const path = await page.locator(".own .blocks:last-of-type .body").getAttribute("d");
  return [...new Set([...path.matchAll(/M(\d+)/g)].map(([, x]) => (x - 5) / 10))].sort();
}

async function start(page, query) {
  await page.goto(`/#/play?${query}`);
  await button(page, "Start").press("Enter");
  await expect(button(page, "Pause")).toBeEnabled();
}

test("keys move, repeat, drop and pause", async ({ page }) => {
  await start(page, "pieces=fixed:OOOO");
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => columns(page)).toEqual([5, 6]);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => columns(page)).toEqual([0, 1]);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Space");
  await expect(counter(page, "pieces")).toHaveText("1");
  await page.keyboard.press("p");
  await expect(page.getByText("Paused")).toBeVisible();
});

test("a held key waits, repeats, and gives way to the opposite one", () => {
  const times = { delay: 150, interval: 30, down: 10 };
  const hands = new Hands();
  hands.press("Left", 0, times);
  expect(hands.take(149, times)).toEqual(["Left"]);
  expect(hands.take(185, times)).toEqual(["Left", "Left"]);
  hands.press("Right", 190, times);
  expect(hands.take(300, times)).toEqual(["Right"]);
  hands.release("Right");
  expect(hands.take(330, times)).toEqual(["Left"]);
});

test("a changed key outlasts a reload", async ({ page }) => {
  await page.goto("/#/play");
  await button(page, "Drop Space").click();
  await page.keyboard.press("x");
  await page.reload();
  await expect(button(page, "Drop X")).toBeVisible();
  await button(page, "Start").click();
  await expect(button(page, "Pause")).toBeEnabled();
  await page.keyboard.press("x");
  await expect(counter(page, "pieces")).toHaveText("1");
});

test("hints show, and the adversary's slider goes into the link", async ({ page }) => {
  await start(page, "seed=3");
  await expect(page.locator(".hint")).toHaveCount(0);
  await page.getByLabel("Hints from").check();
  await expect(page.locator(".hint")).toHaveCount(1);
  await page.getByLabel("Adversary").press("End");
  expect(await copied(page, "Copy link")).toContain("pieces=adversary%3A100&seed=3");
});

test("duelist wins against someone who only drops", async ({ page }) => {
  await start(page, "game=guideline");
  await page.keyboard.press("c");
  await expect(page.locator(".queue .piece").first()).toHaveAccessibleName(/^[IOTSZJL]$/);
  await expect(page.locator(".rival .blocks:not(.ghost)").nth(1)).toBeAttached();
  for (let drop = 0; drop < 25; drop++) await page.keyboard.press("Space", { delay: 20 });
  await expect(page.getByText("Game over")).toBeVisible();
});

test("the command line accepts a replay of HATETRIS", async ({ page, tetris }) => {
  await start(page, "game=hatetris");
  for (const key of ["ArrowLeft", "Space", "ArrowUp", "Space", "Space"]) {
    await page.keyboard.press(key, { delay: 30 });
  }
  await expect(counter(page, "pieces")).toHaveText("3");
  await page.keyboard.press("u");
  await expect(counter(page, "pieces")).toHaveText("2");
  const replay = await copied(page, "Copy replay");
  expect(JSON.parse(tetris(`replay --game hatetris --json ${replay}`)).pieces).toBe(2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true });

  test("fingers play, with the board and the keys on one screen", async ({ page }) => {
    await start(page, "pieces=fixed:OOOO");
    await expect(button(page, "Drop")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("img", { name: "Your board" })).toBeInViewport({ ratio: 1 });
    await button(page, "Left").tap();
    await expect.poll(() => columns(page)).toEqual([3, 4]);
    await button(page, "Drop").tap();
    await expect(counter(page, "pieces")).toHaveText("1");
  });
});
