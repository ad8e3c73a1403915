import type { Page } from "@playwright/test";
import { cpSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  button,
  choose,
  copied,
  counter,
  enter,
  expect,
  field,
  link,
  own,
  QUICK_RUN,
  saved,
  test,
  train,
  unfold,
  visit,
} from "./lab.ts";

const { recipe, ...settings } = QUICK_RUN;
const FLAGS = [
  recipe,
  ...Object.entries(settings).map(([path, value]) => `--set ${path}=${value}`),
].join(" ");
/** A run that no test sees the end of. */
const ENDLESS = { ...QUICK_RUN, generations: "1000000" };

const generationsDone = async (page: Page): Promise<number> =>
  parseInt((await counter(page, "generation").innerText()).replaceAll(",", ""));

async function expectProgress(page: Page): Promise<void> {
  const done = await generationsDone(page);
  await expect.poll(() => generationsDone(page)).toBeGreaterThan(done);
}

test("the first screen needs under 1 MB, and no large brain", async ({ page, context }) => {
  const bodies = [];
  context.on("response", (response) => bodies.push(context.request.get(response.url())));
  await page.goto("/");
  await expect(counter(page, "lines")).toHaveCount(3);
  const files = new Map((await Promise.all(bodies)).map((file) => [file.url(), file]));
  let total = 0;
  for (const file of files.values()) total += gzipSync(await file.body()).length;
  console.log(`${total} bytes with gzip, in ${files.size} files`);
  expect([...files.keys()].join()).toMatch(/light.*\.wasm/);
  expect([...files.keys()].join()).not.toContain("whole");
  expect(total).toBeLessThan(1_000_000);
});

test("the default run, paused and reloaded, gives the command line's brain", async ({
  page,
  tetris,
}) => {
  await page.goto("/");
  await button(page, "Start").click();
  await expect(page.getByRole("heading", { name: "The fittest at play" })).toBeVisible();
  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await expect(page.getByRole("region", { name: "Your runs" })).toContainText(/\d generation/);
  await page.reload();
  await button(page, "Pause").click();
  const last = (await generationsDone(page)) + 1;
  expect(last).toBeGreaterThan(1);
  await enter(field(page, "generations"), String(last));
  await expect(counter(page, "generation")).toHaveText(`${last - 1} of ${last}`);
  await button(page, "Resume").click();
  await expect(button(page, "Keep going")).toBeVisible();
  await expect(page.getByRole("figure", { name: /Weights/ })).toContainText("bumpiness");
  const brain = await saved(page, "best.brain");
  await page.close();
  tetris(`evolve --seed 0 --generations ${last} --out run`);
  expect(brain).toEqual(readFileSync(own("run/best.brain")));
});

test("recipes and checkpoints go both ways", async ({ page, tetris }) => {
  tetris(`evolve ${FLAGS} --out theirs`);
  await train(page);
  expect(await saved(page, "checkpoint")).toEqual(readFileSync(own("theirs/checkpoint")));
  await saved(page, "recipe.toml");
  for (const name of ["checkpoint", "recipe.toml"]) cpSync(own(name), own(`moved/${name}`));
  tetris("evolve recipe.toml --out again");
  expect(await saved(page, "best.brain")).toEqual(readFileSync(own("again/best.brain")));

  await choose(page, "checkpoint", readFileSync(own("theirs/checkpoint")));
  await button(page, "Keep going").click();
  await expect(counter(page, "generation")).toHaveText("6 of 6");
  tetris("evolve --resume moved --generations 6");
  expect(await saved(page, "checkpoint")).toEqual(readFileSync(own("moved/checkpoint")));

  await choose(page, "mine.toml", 'name = "mine"\ngenerations = 5\n');
  await expect(counter(page, "generation")).toHaveText("0 of 5");
});

test("a setting has its help, refuses a bad value, and keeps the run that it ends", async ({
  page,
}) => {
  await train(page);
  const seed = page.getByLabel("seed", { exact: true });
  await expect(seed).toHaveAccessibleDescription(/\w+ \w+/);
  await enter(seed, "many");
  await expect(page.getByRole("alert")).toContainText("many");
  await enter(seed, "7");
  await expect(counter(page, "generation")).toHaveText("0 of 3");
  expect(await copied(page, "Copy link")).toContain("seed=7");
  await button(page, "Open").click();
  await expect(counter(page, "generation")).toHaveText("3 of 3");
});

test("a link with a bad setting names it, and the error goes with it", async ({ page }) => {
  await page.goto(link("evolve", { "optimizer.populaton": "5" }));
  await expect(page.getByRole("alert")).toContainText("populaton");
  await button(page, "Go on without it").click();
  await expect(button(page, "Start")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a run in another game fetches the whole engine", async ({ page }) => {
  await page.goto("/");
  await unfold(page, "Game");
  await field(page, "variant").selectOption("hatetris");
  await expect(field(page, "beam")).toBeVisible();
});

test("refused and conflicting settings say why in place, and training goes on", async ({
  page,
}) => {
  await page.goto(link("evolve", ENDLESS));
  await expect(counter(page, "generation")).toHaveText("0 of 1,000,000");
  await button(page, "Start").click();
  await expect(button(page, "Watch it")).toBeInViewport();
  await expect(button(page, "best.brain")).toBeInViewport();
  await expect(page.getByRole("img", { name: "Fitness by generation" })).toBeInViewport({
    ratio: 1,
  });

  await expect(page.locator("main")).not.toContainText(/validated|share of their length/);

  await enter(field(page, "seed"), "many");
  await unfold(page, "Optimizer");
  await enter(field(page, "elites"), "500");
  await expect(page.getByRole("alert")).toHaveText([/many/, /elites.*not in force/s]);
  await expect(
    page.locator(".setting", { has: field(page, "elites") }).getByRole("alert"),
  ).toBeVisible();
  await expectProgress(page);

  await enter(field(page, "population"), "600");
  await expect(counter(page, "generation")).toHaveText("0 of 1,000,000");
  await expect(field(page, "elites")).toHaveValue("500");
  await expect(page.getByRole("alert").filter({ hasText: "elites" })).toHaveCount(0);
});

test("the command on the card gives the score on the card", async ({ page, tetris }) => {
  await train(page);
  await enter(field(page, "generations"), "4");
  const score = page.locator(".score:not(.stale)[aria-busy=false]");
  const mean = await score.locator("strong").innerText();
  const interval = (await score.locator(".interval").innerText()).replace("95%: ", "");
  await saved(page, "best.brain");
  const command = await copied(page, "Copy the command");
  expect(command).toContain("--size 6x6");
  expect(tetris(command.replace("tetris ", ""))).toContain(`${mean} (${interval})`);
});

test("your brain on Watch follows the run, and outlasts a reload", async ({ page }) => {
  await train(page, { generations: "1" });
  await button(page, "Watch it").click();
  const seat = page.getByRole("region", { name: "your brain" });
  await expect(seat).toContainText("from generation 1");
  await visit(page, "Evolve");
  await enter(field(page, "generations"), "12");
  await button(page, "Resume").click();
  await expect(counter(page, "generation")).toHaveText("12 of 12");
  const kept = (await page.getByRole("heading", { name: /Kept brain/ }).innerText()).split(", ")[1];
  expect(kept).not.toBe("from generation 1");
  await expect(page.getByRole("region", { name: "Your runs" })).toContainText("12 generations");
  await visit(page, "Watch");
  await expect(seat).toContainText(kept);
  await expect(page).toHaveURL(/run=/);
  await page.reload();
  await expect(seat).toContainText(kept);
  expect(await copied(page, "Copy link")).toContain("weights=");
  await page.getByRole("slider", { name: "holes" }).press("Home");
  await expect(page.getByRole("region", { name: "your brain, changed" })).toBeVisible();
});
