import { readFileSync } from "node:fs";
import {
  builtInBrain,
  button,
  cellsOf,
  choose,
  copied,
  counter,
  expect,
  field,
  link,
  own,
  saved,
  test,
  visit,
} from "./lab.ts";

const WEIGHTS = "[weights]\nholes = -4\nmax-height = -1\n";
const MARKUP = "<i>marked</i>";

test("a brain is watched, in the game that it was made for", async ({ page, tetris }) => {
  tetris("evolve --generations 1 --size 6x8 --out run");
  await choose(page, "best.brain", readFileSync(own("run/best.brain")));
  await expect(page.getByRole("region", { name: "best.brain" })).toContainText("95%");
  await choose(page, "net.brain", builtInBrain("keynet-evolved"));
  await expect(page.getByText(/8x15.*seed 0/)).toBeVisible();
  await expect(page).toHaveURL(/net\.brain/);
  await page.reload();
  await expect(counter(page.getByRole("region", { name: "net.brain" }), "pieces")).toBeVisible();
});

test("weights open however an editor saved them", async ({ page }) => {
  const marked = `\ufeff${WEIGHTS.replaceAll("\n", "\r\n")}`;
  for (const [name, contents] of [
    ["plain.toml", WEIGHTS],
    ["windows.TOML", marked],
    ["wide.toml.txt", Buffer.from(marked, "utf16le")],
  ]) {
    await choose(page, name, contents);
    await expect(page.getByRole("region", { name })).toBeVisible();
    await expect(page.getByLabel("Weight of holes")).toHaveValue("-4");
  }
});

test("a file can be dropped on any screen", async ({ page }) => {
  await page.goto("/#/play");
  await expect(button(page, "Start")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const held = new DataTransfer();
    held.items.add(new File([text], "dropped.toml"));
    return held;
  }, WEIGHTS);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByRole("region", { name: "dropped.toml" })).toBeVisible();
});

test("a trace is stepped through, and leaves as a fumen or a picture", async ({ page, tetris }) => {
  tetris("eval dt-20 --games 1 --max-pieces 30 --trace game.jsonl");
  await choose(page, "game.jsonl");
  const picture = await saved(page, "Save as a picture");
  tetris("replay game.jsonl --gif theirs.gif");
  expect(picture).toEqual(readFileSync(own("theirs.gif")));
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(counter(page, "pieces")).toHaveText(/29|30/);
  const cells = () => cellsOf(page.locator(".board .blocks:not(.ghost)"));
  const before = await cells();
  const fumen = await copied(page, "Copy as fumen");
  await page.getByLabel("Text to open").fill(fumen);
  await button(page, "Open text").click();
  await expect(page.getByRole("heading", { name: "pasted text" })).toBeVisible();
  await expect.poll(cells).toEqual(before);
});

test("a match shows both boards", async ({ page, tetris }) => {
  tetris("versus planner random --games 2 --nodes 100 --trace match.jsonl");
  await choose(page, "match.jsonl");
  await expect(page.getByRole("img", { name: /^Board/ })).toHaveCount(2);
});

test("a link holds a replay of HATETRIS", async ({ page, tetris }) => {
  const { replay, lines } = JSON.parse(tetris("solve --game hatetris --width 5 --out run --json"));
  await page.goto(link("open", { text: replay }));
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(counter(page, "lines")).toHaveText(String(lines));
  await field(page, "enemy").selectOption("mild");
  await expect(page.getByText("HATETRIS Mild")).toBeVisible();
  expect(await copied(page, "Copy link")).toContain("enemy=mild");
});

test("a bad file is named with its fault", async ({ page, tetris }) => {
  tetris("eval lame --games 1 --max-pieces 3 --trace game.jsonl");
  const brain = builtInBrain("genetic");
  for (const [name, contents, cause] of [
    ["empty.toml", "", /empty/],
    ["cut.brain", brain.subarray(0, -3), /cut short|damaged/],
    ["typo.toml", "[weights]\nholse = -1\n", /holse/],
    ["recipe.toml", "generations = -3\n", /generations/],
    ["trace.jsonl", readFileSync(own("game.jsonl")).subarray(0, -20), /line \d|cut short/],
    ["other.json", '{"version": 1', /not a brain/],
    ["notes.txt", "Remember the milk", /not a brain/],
    ["photo.png", Buffer.from([137, 80, 78, 71, 13, 10, 26, 10, 0, 255]), /is a picture/],
  ]) {
    await choose(page, name, contents);
    await expect(page.getByRole("alert")).toContainText(name);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByRole("alert")).not.toContainText(/UTF-8| --\w/);
  }
});

test("text from files and links stays text", async ({ page }) => {
  const expectText = async () => {
    await expect(page.locator("main")).toContainText(MARKUP);
    await expect(page.locator("main i:text('marked')")).toHaveCount(0);
  };
  await choose(page, `${MARKUP}.toml`, WEIGHTS);
  await expectText();
  await choose(page, "bad.toml", `[weights]\n"${MARKUP}" = 1`);
  await expectText();
  await page.goto(link("watch", { agent: MARKUP, weights: WEIGHTS }));
  await expectText();
  await page.goto(link("play", { [MARKUP]: "1" }));
  await expectText();
});

const FUMEN = "v115@RhC8EeF8zhB8JeAgH";

test("the link is to the recording on screen, whatever was pasted since", async ({ page }) => {
  await page.goto("/#/open");
  await page.getByLabel("Text to open").fill(FUMEN);
  await button(page, "Open text").click();
  await expect(page.getByRole("img", { name: "Board 1" })).toBeVisible();
  await page.getByLabel("Text to open").fill("my private words");
  await button(page, "Open text").click();
  await expect(page.getByRole("alert")).toBeVisible();
  expect(decodeURIComponent(await copied(page, "Copy link"))).toMatch(`#/open?text=${FUMEN}`);

  await visit(page, "Evolve");
  await visit(page, "Open");
  await expect(page.getByRole("img", { name: "Board 1" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Back leaves a link to weights behind", async ({ page }) => {
  await page.goto("/#/play");
  await expect(button(page, "Start")).toBeVisible();
  await page.goto(link("open", { text: WEIGHTS }));
  await expect(page.getByLabel("Weight of holes")).toHaveValue("-4");
  await page.goBack();
  await expect(button(page, "Start")).toBeVisible();
});

test("copying begins within the click, as Safari demands", async ({ page }) => {
  await page.addInitScript(() => {
    for (const method of ["write", "writeText"]) {
      const allowed = navigator.clipboard[method].bind(navigator.clipboard);
      navigator.clipboard[method] = (what) =>
        window.event?.type === "click" || what === "nothing yet"
          ? allowed(what)
          : Promise.reject(new Error("not within a click"));
    }
  });
  await page.goto(link("open", { text: FUMEN }));
  expect(await copied(page, "Copy as fumen")).toMatch(/^v115@/);
  await button(page, "Analyse").click();
  await expect(page.getByRole("heading", { name: "Analyse" })).toBeVisible();
  expect(await copied(page, "Copy as fumen")).toMatch(/^v115@/);
});

test("a match of TETR.IO opens, with a warning if we play it differently", async ({ page }) => {
  const drop = (frame) => ({ frame, type: "keydown", data: { key: "hardDrop", subframe: 0 } });
  const player = (username, piecesplaced) => ({
    username,
    replay: {
      events: [10, 40, 70].map(drop),
      options: { seed: 7 },
      results: { stats: { piecesplaced, lines: 0 } },
    },
  });
  const match = { replay: { rounds: [[player("left", 3), player(MARKUP, 4)]] } };
  await choose(page, "match.ttrm", JSON.stringify(match));
  const recording = page.getByRole("region", { name: "Recording" });
  await expect(recording.getByRole("alert")).toContainText("pieces as 3 and the file says 4");
  await expect(recording.getByRole("alert")).toContainText(MARKUP);
});
