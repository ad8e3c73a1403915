import type { Page } from "@playwright/test";
import { writeFileSync } from "node:fs";
import {
  button,
  cellsOf,
  copied,
  counter,
  enter,
  expect,
  field,
  link,
  own,
  tap,
  test,
  unfold,
  visit,
} from "./lab.ts";

// Watch starts paused then.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const drawn = (page: Page) => cellsOf(page.locator(".easel .garbage"));
const aimed = (page: Page) => cellsOf(page.locator(".easel .aim"));
const moves = (page: Page) => page.getByRole("list", { name: "Its line" }).getByRole("button");

/** The middle of a cell of a 10x20 board, on the screen. */
async function pointOf(page: Page, x: number, y: number): Promise<[number, number]> {
  const well = await page.locator(".easel .grid").boundingBox();
  return [well.x + (well.width * (x + 0.5)) / 10, well.y + (well.height * (19.5 - y)) / 20];
}

async function stroke(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...(await pointOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, ...to)));
  await page.mouse.up();
}

const floor = (width: number) => Array.from({ length: width }, (_, x) => `${x},0`);

test("a drawn board is answered, and strokes can be undone", async ({ page }) => {
  await page.goto("/#/analyse");
  await expect(moves(page)).toHaveCount(6);
  await stroke(page, [0, 0], [5, 0]);
  await button(page, "I").click();
  await enter(field(page, "Queue"), "");
  await expect.poll(() => aimed(page)).toEqual(["6,0", "7,0", "8,0", "9,0"]);
  await expect(page.getByRole("radio")).toHaveCount(17);
  await expect(page.getByRole("cell", { name: "landing-height" })).toBeVisible();
  await moves(page).nth(1).click();
  await expect(counter(page, "lines")).toHaveText("1");
  expect(await drawn(page)).toEqual([]);

  await moves(page).first().click();
  await stroke(page, [6, 0], [9, 0]);
  await expect(page.getByRole("alert")).toContainText("Row 1 from the floor is full");
  await button(page, "Undo").click();
  await expect.poll(() => drawn(page)).toEqual(floor(6));
  await stroke(page, [5, 0], [3, 0]);
  await expect.poll(() => drawn(page)).toEqual(floor(3));
  await page.keyboard.press("Control+z");
  await expect.poll(() => drawn(page)).toEqual(floor(6));
  await button(page, "Redo").click();

  await visit(page, "Open");
  await visit(page, "Analyse");
  await expect(page).toHaveURL(/board=XXX&queue=I/);
  await page.reload();
  await expect.poll(() => drawn(page)).toEqual(floor(3));
});

test("it plays the command line's move, and travels as a link or a fumen", async ({
  page,
  tetris,
}) => {
  writeFileSync(own("board.txt"), "XX......X.\nXXX.XX.XXX\n");
  const theirs = JSON.parse(tetris("explain dt-20 --position board.txt --piece LOI --json"));
  await page.goto(link("analyse", { board: "XX......X-XXX.XX.XXX", queue: "LOI", agent: "dt-20" }));
  await expect(moves(page)).toHaveCount(4);
  const cells = theirs.placements[theirs.best].cells.map(String).sort();
  expect(await aimed(page)).toEqual(cells);
  await page.getByRole("radio").last().click();
  await expect.poll(() => aimed(page)).not.toEqual(cells);

  const board = await drawn(page);
  const address = await copied(page, "Copy link");
  const fumen = await copied(page, "Copy as fumen");
  const line = await copied(page, "Copy the line as fumen");
  await button(page, "Clear").click();
  await enter(field(page, "Queue"), "z, z");
  await expect(field(page, "Queue")).toHaveValue("ZZ");
  await enter(field(page, "A fumen to load"), `https://example.org/?${fumen}`);
  await expect(field(page, "Queue")).toHaveValue("OI");
  expect(await drawn(page)).toEqual(board);
  await page.goto(link("open", { text: line }));
  await expect(page.getByText("4 pages")).toBeVisible();
  await page.goto("about:blank");
  await page.goto(address);
  await expect.poll(() => aimed(page)).toEqual(cells);
});

test("a planner takes the piece from hold for a spin, and shows its plan", async ({ page }) => {
  await page.goto(
    link("analyse", { board: "XX-X...XXXXXX-XX.XXXXXXX", queue: "SZLJOI", hold: "T" }),
  );
  await expect(page.getByRole("combobox", { name: "Agent" })).toHaveValue("duelist");
  await expect.poll(() => aimed(page)).toEqual(["1,1", "2,0", "2,1", "3,1"]);
  await expect(page.getByRole("list", { name: "Plan" })).toContainText("spin double");
  await button(page, "One step on").click();
  await expect(counter(page, "lines")).toHaveText("2");
  await button(page, "Edit from here").click();
  await expect(field(page, "Hold")).toHaveValue("S");
  await expect(field(page, "Queue")).toHaveValue("LJOI");
  expect(await drawn(page)).toEqual(["0,0", "1,0"]);
});

test("it takes the position from Watch and from Play", async ({ page }) => {
  await page.goto("/#/watch?agent=lame&size=6x8");
  await button(page, "One step").click();
  await expect(counter(page, "pieces")).toHaveText("1");
  const stack = await cellsOf(page.locator(".contestant .blocks:not(.aim)"));
  const move = await cellsOf(page.locator(".contestant .aim"));
  await button(page, "Analyse").click();
  await expect.poll(() => aimed(page)).toEqual(move);
  expect(await drawn(page)).toEqual(stack);

  await page.goto("/#/play?game=guideline&seed=1&nodes=500");
  await button(page, "Start").click();
  await expect(button(page, "Pause")).toBeEnabled();
  await tap(page, "KeyC", "Space");
  await expect(counter(page, "pieces")).toHaveText("1");
  const held = await page.locator(".queue .piece").first().getAttribute("aria-label");
  await button(page, "Analyse").click();
  await expect(page.getByRole("combobox", { name: "Hold" })).toHaveValue(held);
  expect(await drawn(page)).toHaveLength(4);
});

test("a position without a safe move says so", async ({ page }) => {
  await page.goto(link("analyse", { size: "4x4", board: "XXX-.XXX-XXX-.XXX", queue: "O" }));
  await expect(page.getByText("No safe place is left")).toBeVisible();
  await expect(moves(page)).toHaveText(["lost"]);
});

test("bad input is named, and changes nothing", async ({ page }) => {
  await page.goto(link("analyse", { board: "XXXXXXXX" }));
  await enter(field(page, "Queue"), "TQ");
  await enter(field(page, "A fumen to load"), "v115@!");
  await unfold(page, "Options of the game");
  await enter(field(page, "size"), "2x2");
  await expect(page.getByRole("alert")).toHaveText([/“Q” is no piece/, /fumen|page/, /size/]);
  expect(await drawn(page)).toEqual(floor(8));
  for (const [pairs, cause] of [
    [{ board: "XX?" }, "“?”"],
    [{ board: "X".repeat(11) }, "does not fit 10x20"],
    [{ game: "research", hold: "T" }, "no hold"],
    [{ queue: "T".repeat(16) }, "limit is 15"],
  ]) {
    await page.goto(link("analyse", pairs));
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });

  test("a finger draws", async ({ page }) => {
    await page.goto("/#/analyse");
    await expect(moves(page)).toHaveCount(6);
    await page.touchscreen.tap(...(await pointOf(page, 2, 1)));
    await expect.poll(() => drawn(page)).toEqual(["2,1"]);
  });
});

test("a fumen on another board keeps the agent, or says why it cannot", async ({ page }) => {
  const agent = page.getByRole("combobox", { name: "Agent" });
  await page.goto(link("analyse", { size: "6x8", agent: "lame" }));
  await expect(button(page, "Copy as fumen")).toBeDisabled();
  await enter(field(page, "A fumen to load"), "v115@bhI8KeAgH");
  await expect.poll(() => drawn(page)).toEqual(floor(9));
  await expect(agent).toHaveValue("lame");

  await agent.selectOption("keynet-evolved");
  await expect(button(page, "Copy as fumen")).toBeDisabled();
  await enter(field(page, "A fumen to load"), "v115@bhI8KeAgH");
  await expect(page.getByText("keynet-evolved cannot play this position")).toBeVisible();
});

test("a click on a later move says why it draws nothing", async ({ page }) => {
  await page.goto("/#/analyse");
  await moves(page).nth(1).click();
  await page.mouse.click(...(await pointOf(page, 2, 10)));
  await expect(page.getByText("You can draw now")).toBeVisible();
  await expect(moves(page).first()).toHaveAttribute("aria-current", "step");
});
