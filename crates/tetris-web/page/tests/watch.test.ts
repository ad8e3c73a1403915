import type { Locator, Page } from "@playwright/test";
import {
  builtInBrain,
  button,
  choose,
  copied,
  counter,
  enter,
  expect,
  field,
  link,
  saved,
  test,
  unfold,
  visit,
} from "./lab.ts";

// It starts paused then.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const seat = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const drawn = (scope: Page | Locator): Promise<string> => scope.locator(".board").innerHTML();

test("agents get the same pieces, a step at a time or at full speed", async ({ page }) => {
  await page.goto("/#/watch?agent=dt-20&agent=dt-20&agent=lame");
  for (const pieces of ["1", "2", "3"]) {
    await button(page, "One step").click();
    await expect(counter(page, "pieces")).toHaveText([pieces, pieces, pieces]);
  }
  expect(await drawn(seat(page, "dt-20").first())).toBe(await drawn(seat(page, "dt-20").last()));
  await page.getByLabel("Speed").press("End");
  await button(page, "Play").click();
  await expect(counter(page, "pieces").first()).toHaveText(/\d\d,\d\d\d/);
});

test("a pause shows every candidate, each on the board with its reasons", async ({ page }) => {
  await page.goto("/#/watch?agent=dellacherie&pieces=fixed:T");
  const candidates = page.getByRole("radio");
  await expect(candidates).toHaveCount(34);
  await expect(candidates.first()).toContainText("plays");
  const played = await drawn(page);
  await candidates.first().press("ArrowRight");
  await expect(page.getByRole("heading", { name: "Candidate 2 of dellacherie" })).toBeVisible();
  await candidates.last().click();
  await expect(page.locator(".total")).toContainText(await candidates.last().innerText());
  expect(await drawn(page)).not.toBe(played);
});

test("a key network is fetched when it is chosen, and shows its activations", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("/#/watch?agent=lame");
  await expect(counter(page, "pieces")).toHaveText("0");
  expect(fetched.join()).not.toContain("keynet");
  await page.getByRole("combobox", { name: "Agent" }).selectOption("keynet");
  await expect(page.getByText(/Hidden layer 1: [1-9]\d* of \d+ units/)).toBeVisible();
  await expect(page.getByRole("cell", { name: /pressed/ })).toBeVisible();
  expect(fetched.join()).toContain("keynet");
});

test("weights and formulas change the score, and travel as a link or a file", async ({
  page,
  tetris,
}) => {
  const score = page.locator(".score:not(.stale)[aria-busy=false]");
  const scores = new Set();
  const expectNewScore = () =>
    expect(async () => {
      const size = scores.size;
      expect(scores.add(await score.innerText()).size).toBe(size + 1);
    }).toPass();
  await page.goto("/#/watch?agent=dellacherie&size=6x8");
  await expectNewScore();
  await expect(score).toContainText(/95%: [\d.]+ to [\d.]+/);
  await page.getByRole("slider", { name: "holes" }).press("Home");
  await expectNewScore();
  const formula = page.getByLabel("A feature or a formula to add");
  await enter(formula, "sum(abs(dif(heights)))");
  await expect(page.getByRole("alert")).toContainText("dif");
  await enter(formula, "sum(abs(diff(heights)))");
  await expect(page.getByRole("cell", { name: "formula-1" })).toBeVisible();
  await expectNewScore();

  const last = await score.innerText();
  await saved(page, ".toml");
  await saved(page, ".brain");
  expect(tetris("show weights.toml")).toContain("sum(abs(diff(heights)))");
  expect(tetris("show weights.brain")).toContain("sum(abs(diff(heights)))");
  const address = await copied(page, "Copy link");
  await page.goto("about:blank");
  await page.goto(address);
  await expect(seat(page, "dellacherie, changed")).toBeVisible();
  await expect(score).toHaveText(last, { useInnerText: true });
});

test("the other games can be watched, and saved as a picture", async ({ page }) => {
  for (const [game, quick] of [
    ["guideline", { nodes: "500" }],
    ["hatetris", { beam: "3" }],
  ]) {
    await page.goto(link("watch", { game, ...quick }));
    await expect(counter(page, "pieces")).toHaveText(["0", "0"]);
    await button(page, "Play").click();
    await expect(counter(page, "pieces").first()).not.toHaveText("0");
    await button(page, "Pause").click();
    const picture = await saved(page, "Save as an animated picture");
    expect(picture.subarray(0, 6).toString()).toBe("GIF89a");
  }
});

test("a bad link names its fault", async ({ page }) => {
  for (const [query, cause] of [
    ["agent=dt20x", "dt20x"],
    ["size=99x99", "99"],
    ["sise=6x8", "sise"],
    ["seed=-1", "seed"],
    ["seed=1&seed=2", "seed is given twice"],
    ["game=chess", "chess"],
    ["agent=valuenet&size=6x8", "10x20"],
    ["weights=[weights]%0Aholse=-1", "holse"],
    ["agent=x&file=gone.brain", "gone.brain"],
    ["agent=lame&".repeat(5), "more than 4"],
    [`weights=${"x".repeat(64_000)}`, "64,000"],
  ]) {
    await page.goto(`/#/watch?${query}`);
    await expect(page.getByRole("alert").first()).toContainText(cause);
    await expect(page.getByRole("alert").first()).not.toContainText(/ --\w/);
  }
});

const holes = (page: Page): Locator => page.getByLabel("Weight of holes");

async function editHoles(page: Page): Promise<void> {
  await page.goto("/#/watch?agent=dellacherie&agent=lame&size=6x8");
  await enter(holes(page), "-9");
  await expect(seat(page, "dellacherie, changed")).toBeVisible();
}

test("edited weights outlast another game, an opened brain, and being replaced", async ({
  page,
}) => {
  await editHoles(page);
  await unfold(page, "Game");
  await field(page, "game").selectOption("hatetris");
  await expect(seat(page, "well-weights")).toBeVisible();
  await expect(holes(page)).toHaveValue("-9");
  await field(page, "game").selectOption("research");
  await expect(seat(page, "genetic")).toBeVisible();

  await choose(page, "mine.brain", builtInBrain("genetic"));
  await expect(seat(page, "mine.brain")).toBeVisible();
  const menu = page.getByRole("combobox", { name: "Agent" }).first();
  await expect(seat(page, "dellacherie, changed")).toBeVisible();
  await menu.selectOption("gaps");
  await expect(seat(page, "gaps")).toBeVisible();
  await menu.selectOption({ label: "dellacherie, changed" });
  await expect(holes(page)).toHaveValue("-9");
});

test("Reset finds the original after another board was chosen", async ({ page }) => {
  await editHoles(page);
  await button(page, "Show the reasons of lame").click();
  await button(page, "Show the reasons of dellacherie, changed").click();
  await button(page, "Reset").click();
  await expect(holes(page)).toHaveValue("-4");
  await expect(seat(page, "dellacherie")).toBeVisible();
});

test("an agent keeps its seat when another changes the board", async ({ page }) => {
  await page.goto("/#/watch?agent=keynet-evolved&agent=lame");
  await seat(page, "lame").getByRole("combobox").selectOption("keynet");
  await expect(page.getByText(/10x20.*seed 0/)).toBeVisible();
  await expect(seat(page, "keynet-evolved").getByRole("alert")).toContainText("set size to 8x15");
  await button(page, "Use its game").click();
  await expect(counter(seat(page, "keynet-evolved"), "pieces")).toHaveText("0");
});

test("the games wait on other screens, and the address has their number", async ({ page }) => {
  await page.goto("/#/watch?agent=lame&size=6x8");
  await button(page, "Next game").click();
  await expect(page).toHaveURL(/number=1/);
  await button(page, "One step").click();
  await expect(counter(page, "pieces")).toHaveText("1");
  await visit(page, "Open");
  await page.goBack();
  await expect(counter(page, "pieces")).toHaveText("1");
  await page.reload();
  await expect(page.getByText("seed 0, game 2")).toBeVisible();
});

test("Back undoes no edit, but returns to another link", async ({ page }) => {
  await editHoles(page);
  await visit(page, "Open");
  await visit(page, "Watch");
  await enter(holes(page), "-7");
  await expect(page).toHaveURL(/holes\+%3D\+-7/);
  await page.goBack();
  await page.goBack();
  await expect(page).toHaveURL(/holes\+%3D\+-7/);
  await expect(holes(page)).toHaveValue("-7");
  await page.goto("/#/watch?agent=gaps&size=6x8");
  await expect(seat(page, "gaps")).toBeVisible();
  await page.goBack();
  await expect(holes(page)).toHaveValue("-7");
});

test("refused text keeps its error until it is mended", async ({ page }) => {
  await editHoles(page);
  await enter(page.getByLabel("A feature or a formula to add"), "max(heights)");
  const formula = page.getByLabel("Formula of formula-1");
  await enter(formula, "max(heights) - min(heigths)");
  await unfold(page, "Game");
  await enter(field(page, "size"), "99x99");
  await enter(holes(page), "-8");
  await expect(page).toHaveURL(/holes\+%3D\+-8/);
  await expect(page.getByRole("alert")).toHaveText([
    /heigths.*max\(heights\)” stays/s,
    /6x8” stays/,
  ]);

  // The mark stands under the first letter of the word that it is about.
  const [word, mark] = await page.locator(".fault pre").evaluate(({ firstChild: text }) =>
    ["heigths", "^"].map((part) => {
      const range = new Range();
      range.setStart(text, text.data.indexOf(part));
      range.setEnd(text, text.data.indexOf(part) + 1);
      return range.getBoundingClientRect().left;
    }),
  );
  expect(Math.abs(word - mark)).toBeLessThan(1);

  await formula.press("Escape");
  await expect(formula).toHaveValue("max(heights)");
  await enter(field(page, "size"), "6x9");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a picture does not label changed weights as the built-in agent", async ({ page }) => {
  await page.goto("/#/watch?agent=dellacherie&pieces=fixed:OO&size=6x8");
  const builtIn = await saved(page, "Save as an animated picture");
  await enter(holes(page), "-9");
  await expect(page).toHaveURL(/weights=/);
  const changed = await saved(page, "Save as an animated picture");
  await page.reload();
  expect(changed).not.toEqual(builtIn);
  expect(changed).toEqual(await saved(page, "Save as an animated picture"));
});

test("the menu goes back when a brain cannot be fetched", async ({ page }) => {
  await page.route("**/keynet*.brain", (route) => route.abort());
  await page.goto("/#/watch?agent=lame&size=6x8");
  const menu = page.getByRole("combobox", { name: "Agent" });
  await menu.selectOption("keynet");
  await expect(page.getByRole("alert")).toContainText("keynet.brain could not be loaded");
  await expect(menu).toHaveValue("lame");
});

test("with a preview, the table explains the score on a candidate's tile", async ({ page }) => {
  await page.goto("/#/watch?agent=dellacherie&size=6x8&preview=1");
  const last = page.getByRole("radio").last();
  await last.click();
  await expect(page.getByRole("row", { name: /this move alone/ })).toBeVisible();
  await expect(page.getByRole("row", { name: /looking ahead/ })).toContainText(
    await last.innerText(),
  );
});
