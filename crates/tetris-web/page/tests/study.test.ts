import {
  button,
  cellsOf,
  choose,
  copied,
  counter,
  enter,
  expect,
  field,
  link,
  test,
} from "./lab.ts";

const STAIRS = "XXXXXX-XXXXXXX-XXXXXXXX-XXXXXXX";

test("a review is the command line's, and leads through the recording", async ({
  page,
  tetris,
}) => {
  tetris("eval random --game guideline --games 1 --max-pieces 8 --trace game.jsonl");
  const { players, mistakes } = JSON.parse(tetris("review game.jsonl --top 10 --json"));
  await choose(page, "game.jsonl");
  await button(page, "Review this game").click();
  const review = page.getByRole("region", { name: "Review" });
  await expect(review.getByRole("cell").last()).toHaveText(String(players[0].blunders));
  const listed = review.getByRole("listitem").getByRole("button");
  await expect(listed).toHaveCount(mistakes.length);

  await listed.nth(1).click();
  await expect(page.getByRole("slider", { name: "Step" })).toHaveValue(
    String(mistakes[1].move - 1),
  );
  const better = review.getByRole("figure", { name: "Better" });
  await button(better, "Later move").click();
  const cells = mistakes[1].better.moves[1].cells.map(String).sort();
  await expect.poll(() => cellsOf(better.locator(".aim"))).toEqual(cells);
});

test("a movie of NES Tetris is reviewed in expected points", async ({ page, tetris }) => {
  tetris("eval random --game nes --games 1 --max-pieces 8 --trace game.fm2");
  const { mistakes } = JSON.parse(tetris("review game.fm2 --top 10 --json"));
  await choose(page, "game.fm2");
  await button(page, "Review this game").click();
  const review = page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("expected points");
  await expect(review.getByRole("listitem").first()).toContainText(
    mistakes[0].loss.toLocaleString("en", { maximumFractionDigits: 0 }),
  );
});

test("Analyse goes on from a movie's step, and takes StackRabbit's board", async ({
  page,
  tetris,
}) => {
  tetris("eval nes-linear --level 9 --games 1 --max-pieces 40 --trace game.fm2");
  const [{ lines }] = JSON.parse(tetris("replay game.fm2 --json")).games;
  await choose(page, "game.fm2");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(counter(page, "pieces")).toHaveText("40");
  await button(page, "Analyse").click();
  await expect(page).toHaveURL(new RegExp(`game=nes&start-lines=${lines}&level=9&`));

  await enter(field(page, "A fumen to load"), "0".repeat(190) + "1110011110");
  await expect(page).toHaveURL(/game=nes.*board=XXX\.\.XXXX/);
  await enter(field(page, "A fumen to load"), "0110");
  await expect(page.getByRole("alert")).toContainText("200 zeros and ones");
});

test("a recording without moves cannot be reviewed, and says so", async ({ page }) => {
  await page.goto(link("open", { text: "v115@RhC8EeF8CeC8JeAgH" }));
  await button(page, "Review this game").click();
  await expect(page.getByRole("alert")).toContainText(/no move/);
});

test("a perfect clear is found, and goes when the position changes", async ({ page, tetris }) => {
  await page.goto(link("analyse", { queue: "OOOOO" }));
  const card = page.getByRole("region", { name: "Perfect clear" });
  await card.getByRole("button", { name: /^Switch to/ }).click();
  await button(card, "Find one for this queue").click();
  await expect(card).toContainText("Move 1 of 5: O");
  expect(await copied(page, "Fumen")).toBe(JSON.parse(tetris("pc --queue OOOOO --json")).solution);

  await enter(field(page, "Queue"), "OOOS");
  await expect(card).not.toContainText("Move 1");
  await button(card, "Find one for this queue").click();
  await expect(card).toContainText("No way to place these pieces");
});

test("the queues of a pattern are counted, and too many are refused", async ({ page }) => {
  await page.goto(link("analyse", { game: "guideline", board: STAIRS }));
  await enter(field(page, "Patterns"), "*p4");
  await expect(page.getByText("514 of 840 queues (61.19%)")).toBeVisible();
  await button(page, "Clear").click();
  await enter(field(page, "Patterns"), "*,*,*,*,*,*,*,*,*,*");
  await expect(page.getByText("the limit is 10,000,000")).toBeVisible();
  await enter(field(page, "Patterns"), "[SZ]p3");
  await expect(page.getByRole("alert")).toContainText("[SZ]p3");
});
