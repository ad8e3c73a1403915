import type { Locator, Page } from "@playwright/test";
import {
  button,
  cellsOf,
  copied,
  counter,
  enter,
  expect,
  field,
  passFrames,
  tap,
  test,
  unfold,
  visit,
} from "./lab.ts";

/** It is drawn last. */
const fallingPiece = (page: Page) => page.locator(".own .blocks:last-of-type");

async function columns(page: Page): Promise<number[]> {
  return [...new Set((await cellsOf(fallingPiece(page))).map((cell) => parseInt(cell)))];
}

/** At the lowest speed a piece takes 40 seconds to land, so that none does by itself. */
async function setUp(page: Page, query: string): Promise<void> {
  await page.goto(`/#/play?${query}`);
  await expect(button(page, "Start")).toBeVisible();
  if (!query.includes("hatetris")) await page.getByLabel("Speed").press("Home");
}

async function start(page: Page, query?: string): Promise<void> {
  if (query) await setUp(page, query);
  await button(page, "Start").press("Enter");
  await expect(button(page, "Pause")).toBeEnabled();
}

const drop = (page: Page, count: number) => tap(page, ...Array<string>(count).fill("Space"));

test("keys move, repeat, drop and pause", async ({ page }) => {
  await start(page, "pieces=fixed:OOOO");
  await tap(page, "ArrowRight");
  await expect.poll(() => columns(page)).toEqual([5, 6]);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => columns(page)).toEqual([0, 1]);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Space");
  await expect(counter(page, "pieces")).toHaveText("1");
  await page.keyboard.press("p");
  await expect(page.getByText("Paused")).toBeVisible();
});

test("a site's rules bring the half turn", async ({ page }) => {
  await start(page, "game=guideline&rules=tetrio&seed=0");
  const before = await columns(page);
  const cells = await cellsOf(fallingPiece(page));
  await tap(page, "s");
  await expect.poll(() => cellsOf(fallingPiece(page))).not.toEqual(cells);
  expect((await columns(page)).sort()).toEqual(before.sort());
  await expect(page.getByText("half turn").first()).toBeAttached();
});

for (const game of ["research", "hatetris"]) {
  test(`repeats at once lock no piece in the ${game} game`, async ({ page }) => {
    await setUp(page, `game=${game}&seed=1`);
    await unfold(page, "Auto-repeat");
    for (const name of ["Between repeats", "Between rows"])
      await page.getByLabel(name).press("Home");
    await start(page);
    await page.keyboard.down("ArrowLeft");
    await expect.poll(() => columns(page)).toContain(0);
    await passFrames(page, 30);
    await page.keyboard.up("ArrowLeft");
    await expect(counter(page, "pieces")).toHaveText("0");
    await page.keyboard.down("ArrowDown");
    const hasLanded = async () =>
      (await cellsOf(page.locator(".own .blocks:not(.ghost)"))).some((cell) => cell.endsWith(",0"));
    await expect.poll(hasLanded).toBe(true);
    await passFrames(page, 10);
    // Gravity may lock the piece that has landed, but nothing may hurry the next.
    await expect(counter(page, "pieces")).toHaveText(game === "hatetris" ? "0" : /^[01]$/);
  });
}

test("a game waits on other screens, in other games and under its own tab", async ({ page }) => {
  await start(page, "seed=1");
  await drop(page, 2);
  await expect(counter(page, "pieces")).toHaveText("2");
  await button(page, "New game").click();
  await expect(page).toHaveURL(/number=1/);
  await drop(page, 3);
  await expect(counter(page, "pieces")).toHaveText("3");
  for (const name of ["Play", "Classic", "Open", "Play", "HATETRIS", "Classic"])
    await visit(page, name);
  await expect(counter(page, "pieces")).toHaveText("3");
  for (let step = 0; step < 4; step++) await page.goBack();
  await button(page, "Resume").click();
  await expect(counter(page, "pieces")).toHaveText("3");
});

test("Space after the end presses no button, and a new game keeps the last replay", async ({
  page,
}) => {
  await setUp(page, "game=hatetris");
  for (const focused of ["New game", "Drop Space"]) {
    await button(page, "New game").click();
    await expect(button(page, "Pause")).toBeEnabled();
    await button(page, focused).focus();
    await drop(page, 20);
    await expect(page.getByText("Game over")).toBeVisible();
    await page.keyboard.press("Space");
    await page.keyboard.press("ArrowLeft");
    await passFrames(page, 5);
    await expect(page.getByText("Game over")).toBeVisible();
    await expect(button(page, "Drop Space")).toBeVisible();
  }
  const replay = await field(page, "Replay").inputValue();
  await button(page, "Play again").click();
  await expect(counter(page, "pieces")).toHaveText("0");
  expect(await copied(page, "Copy the last game's")).toBe(replay);
});

test("a key is changed without focus, and named as the layout has it", async ({ page }) => {
  await page.goto("/#/play");
  // Safari gives a clicked button no focus.
  await button(page, "Drop Space").dispatchEvent("click");
  await page.dispatchEvent("body", "keydown", { code: "KeyQ", key: "a" });
  await expect(button(page, "Drop A")).toBeVisible();
  await page.addInitScript(() => {
    navigator.keyboard.getLayoutMap = async () => new Map([["KeyP", "l"]]);
  });
  await page.reload();
  await expect(button(page, "Drop A")).toBeVisible();
  await expect(button(page, "Pause L")).toBeVisible();
});

test("a link repeats a game whose adversary was set before the start", async ({ page }) => {
  const play = async () => {
    await start(page);
    await drop(page, 5);
    await expect(counter(page, "pieces")).toHaveText("5");
    await page.keyboard.press("Escape");
    return cellsOf(page.locator(".own .blocks:not(.ghost, :last-of-type)"));
  };
  await setUp(page, "seed=3");
  await page.getByLabel("Adversary").press("End");
  const address = await copied(page, "Copy link");
  expect(address).toContain("pieces=adversary%3A100&seed=3");
  const stack = await play();
  await page.goto("about:blank");
  await setUp(page, address.split("?")[1]);
  expect(await play()).toEqual(stack);
});

test("the adversary's slider and the field for pieces agree", async ({ page }) => {
  await setUp(page, "pieces=bag");
  await expect(page.getByLabel("Adversary")).toBeDisabled();
  await expect(page.getByText("would replace the pieces that you chose")).toContainText("bag");
  await unfold(page, "Game");
  await enter(field(page, "pieces"), "adversary:25:lame");
  await expect(page.getByLabel("Adversary")).toHaveValue("25");
  await page.getByLabel("Adversary").press("ArrowRight");
  await expect(field(page, "pieces")).toHaveValue("adversary:30:lame");
});

test("the hint after Hold is for the piece in hand, and a loss names the winner", async ({
  page,
}) => {
  await start(page, "game=guideline&seed=1&nodes=500");
  await expect(page.locator(".hint")).toHaveCount(0);
  await page.getByLabel("Hints from").check();
  await expect(page.locator(".hint")).toHaveCount(1);
  const pieceOf = async (blocks: Locator): Promise<string> =>
    (await blocks.getAttribute("class")).split(" ")[1];
  for (const pieces of ["1", "2", "3"]) {
    const before = await pieceOf(fallingPiece(page));
    await tap(page, "KeyC");
    await expect(page.locator(".queue .piece").first()).toHaveAccessibleName(before);
    expect(await pieceOf(page.locator(".hint"))).toBe(await pieceOf(fallingPiece(page)));
    await drop(page, 1);
    await expect(counter(page, "pieces")).toHaveText(pieces);
  }
  await expect(page.locator(".rival .blocks:not(.ghost)").first()).toBeAttached();
  await drop(page, 25);
  await expect(page.getByText("duelist wins")).toBeVisible();
});

test("a rung of the ladder is chosen from a menu, and kept in the link", async ({ page }) => {
  await setUp(page, "game=guideline&seed=1");
  await expect(page.getByLabel("Pace of duelist")).toBeVisible();
  await page.getByLabel("Opponent").selectOption("10");
  await expect(page.locator(".rival b")).toHaveText("champion");
  await expect(page.getByLabel("Pace of")).toHaveCount(0);
  await expect(page).toHaveURL(/rung=10/);
  await page.reload();
  await expect(page.getByLabel("Opponent")).toHaveValue("10");
  await button(page, "Start").click();
  await expect(page.locator(".rival .blocks:not(.ghost)").first()).toBeAttached();
});

test("a gamepad starts, steers and pauses NES Tetris", async ({ page }) => {
  const hold = (...held: number[]) =>
    page.evaluate((held) => {
      const buttons = Array.from({ length: 16 }, (_, number) => ({
        pressed: held.includes(number),
      }));
      Object.assign(navigator, { getGamepads: () => [null, { buttons, axes: [0, 0] }] });
    }, held);
  await page.goto("/#/play?game=nes&level=0");
  await expect(button(page, "Start")).toBeVisible();
  await hold(9);
  await expect(button(page, "Pause")).toBeEnabled();
  await hold(14);
  await expect.poll(() => columns(page)).toContain(0);
  await hold(13);
  await expect(counter(page, "pieces")).toHaveText("1");
  await hold(9);
  await expect(page.getByText("Paused")).toBeVisible();
});

test("the command line accepts a replay of HATETRIS", async ({ page, tetris }) => {
  await start(page, "game=hatetris");
  await tap(page, "ArrowLeft", "Space", "ArrowUp", "Space", "Space");
  await expect(counter(page, "pieces")).toHaveText("3");
  await page.keyboard.press("u");
  await expect(counter(page, "pieces")).toHaveText("2");
  const replay = await copied(page, "Copy replay");
  expect(JSON.parse(tetris(`replay --game hatetris --json ${replay}`)).pieces).toBe(2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });

  test("fingers play", async ({ page }) => {
    await setUp(page, "pieces=fixed:OOOO");
    await button(page, "Start").tap();
    await button(page, "Left").tap();
    await expect.poll(async () => (await columns(page))[0]).toBeLessThan(4);
    await button(page, "Drop").tap();
    await expect(counter(page, "pieces")).toHaveText("1");
  });

  test("the board and the keys of every game share one screen", async ({ page }) => {
    await page.goto("/#/play");
    await expect(button(page, "Start")).toBeVisible();
    for (const title of await page.getByLabel("Games").getByRole("link").allInnerTexts()) {
      await visit(page, title);
      await expect(page.getByRole("heading", { name: `Play ${title}` })).toBeAttached();
      for (const [width, height] of [
        [375, 553],
        [360, 640],
        [667, 331],
        [844, 340],
      ]) {
        await page.setViewportSize({ width, height });
        await page.evaluate(() => scrollTo(0, 0));
        for (const part of [".own .board", ".beside", ".pad.steering", ".pad.acting"]) {
          await expect(page.locator(part), `${title} at ${width}`).toBeInViewport({ ratio: 0.99 });
        }
      }
    }
  });
});
