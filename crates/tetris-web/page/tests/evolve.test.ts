import { cpSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, choose, copied, counter, enter, expect, link, own, saved, test } from "./lab.ts";

const SHORT = { recipe: "cem", generations: "3", "game.size": "6x8" };
const FLAGS = "cem --generations 3 --size 6x8";

test("the first screen needs under 1 MB, and no large brain", async ({ page, context }) => {
  const bodies = [];
  context.on("response", (response) => bodies.push(context.request.get(response.url())));
  await page.goto("/");
  await expect(counter(page, "lines")).toHaveCount(4);
  const files = new Map((await Promise.all(bodies)).map((file) => [file.url(), file]));
  let total = 0;
  for (const file of files.values()) total += gzipSync(await file.body()).length;
  console.log(`${total} bytes with gzip, in ${files.size} files`);
  expect([...files.keys()].join()).toContain(".wasm");
  expect(total).toBeLessThan(1_000_000);
});

test("the default run, paused and reloaded, gives the command line's brain", async ({
  page,
  tetris,
}) => {
  test.setTimeout(900_000);
  const generation = counter(page, "generation");
  await page.goto("/");
  await button(page, "Start").click();
  await expect(page.getByRole("heading", { name: "The fittest at play" })).toBeVisible();
  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await expect(generation).toHaveText(/^([3-9]|1\d) of 27/);
  await page.reload();
  await expect(button(page, "Pause")).toBeVisible();
  await expect(generation).toHaveText(/^([2-9]|1\d) of 27/);
  await expect(generation).toHaveText("27 of 27", { timeout: 800_000 });
  await expect(page.getByRole("figure", { name: /Weights/ })).toContainText("bumpiness");
  const brain = await saved(page, "best.brain");
  await page.close();
  tetris("evolve --seed 0 --out run");
  expect(brain).toEqual(readFileSync(own("run/best.brain")));
});

test("recipes and checkpoints go both ways", async ({ page, tetris }) => {
  tetris(`evolve ${FLAGS} --out theirs`);
  await page.goto(link("evolve", SHORT));
  await expect(counter(page, "generation")).toHaveText("0 of 3");
  await button(page, "Start").click();
  await expect(button(page, "Keep going")).toBeVisible();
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
  await page.goto(link("evolve", SHORT));
  await expect(counter(page, "generation")).toHaveText("0 of 3");
  await button(page, "Start").click();
  await expect(button(page, "Keep going")).toBeVisible();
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

test("a link with a bad setting names it", async ({ page }) => {
  await page.goto(link("evolve", { "optimizer.populaton": "5" }));
  await expect(page.getByRole("alert")).toContainText("populaton");
});
