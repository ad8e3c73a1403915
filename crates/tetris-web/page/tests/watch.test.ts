import { button, copied, counter, enter, expect, link, saved, test } from "./lab.ts";

// It starts paused then.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const seat = (page, name) => page.getByRole("region", { name, exact: true });
const drawn = (scope) => scope.locator(".board").innerHTML();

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
  for (const game of ["guideline", "hatetris"]) {
    await page.goto(link("watch", { game }));
    await expect(counter(page, "pieces")).toHaveText(["0", "0"]);
    await button(page, "Play").click();
    await expect(counter(page, "pieces").first()).not.toHaveText("0");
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
  }
});
