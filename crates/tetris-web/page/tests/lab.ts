// What all tests share.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { target } from "../paths.ts";

export { expect };

type Scope = Page | Locator;
/** Runs the command line in the test's own folder, and gives what it prints. */
export type Tetris = (words: string) => string;

export const test = base.extend<{ tetris: Tetris }>({
  /** No tab of any test may see an uncaught error, or ask another host. */
  context: async ({ context, baseURL }, run) => {
    const faults: string[] = [];
    context.on("weberror", (thrown) => faults.push(thrown.error().message));
    context.on(
      "console",
      (line) => /Content Security/.test(line.text()) && faults.push(line.text()),
    );
    context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(baseURL)) faults.push(request.url());
    });
    await run(context);
    expect(faults).toEqual([]);
  },
  // eslint-disable-next-line no-empty-pattern
  tetris: async ({}, run, { outputDir: cwd, project }) => {
    mkdirSync(cwd, { recursive: true });
    const binary = `${target}/${project.name === "bench" ? "release" : "debug"}/tetris`;
    await run((words) => execFileSync(binary, words.split(" "), { cwd, encoding: "utf8" }));
  },
});

export const own = (name: string): string => test.info().outputPath(name);

export const button = (scope: Scope, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });

export const field = (scope: Scope, name: string): Locator =>
  scope.getByLabel(name, { exact: true });

export const link = (screen: string, pairs: Record<string, string>): string =>
  `/#/${screen}?${new URLSearchParams(pairs)}`;

/** Clicks the tab of a screen or a game, and waits until it is shown. */
export async function visit(page: Page, name: string): Promise<void> {
  const tab = page.getByRole("navigation").getByRole("link", { name });
  await tab.click();
  await expect(tab).toHaveAttribute("aria-current", "page");
  await expect(page.locator("main h1")).toBeAttached();
}

/** Presses a button that saves a file, and gives that file's bytes. It lands in the test's folder. */
export async function saved(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  await file.saveAs(own(file.suggestedFilename()));
  return readFileSync(own(file.suggestedFilename()));
}

export async function copied(page: Page, name: string): Promise<string> {
  const read = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await button(page, name).click();
  await expect.poll(read).not.toBe("nothing yet");
  return read();
}

export async function enter(input: Locator, text: string): Promise<void> {
  await input.fill(text);
  await input.press("Enter");
}

/** Opens a folded group of settings. */
export const unfold = (page: Page, name: string): Promise<void> =>
  page.locator(`summary:text-is("${name}")`).click();

/** The figure that stands with `name` under a board. */
export const counter = (scope: Scope, name: string): Locator =>
  scope.locator(`dt:text-matches("^${name}?$") + dd`);

export async function choose(page: Page, name: string, contents?: string | Buffer): Promise<void> {
  const buffer = Buffer.from(contents ?? readFileSync(own(name)));
  await page.goto("/#/open");
  await page.getByLabel("Choose a file").setInputFiles({ name, mimeType: "", buffer });
}

/** The cells that some groups of blocks draw, each as `x,y` from the bottom left, sorted. */
export function cellsOf(blocks: Locator): Promise<string[]> {
  return blocks.locator(".body").evaluateAll((paths) =>
    paths
      .flatMap((path) => [...(path.getAttribute("d") ?? "").matchAll(/M(\d+) -(\d+)/g)])
      .map(([, x, y]) => `${(Number(x) - 5) / 10},${(Number(y) - 5) / 10}`)
      .sort(),
  );
}

/** Presses keys so briefly that none can repeat, however busy the machine is. */
export function tap(page: Page, ...codes: string[]): Promise<void> {
  return page.evaluate((all) => {
    for (const code of all) {
      for (const type of ["keydown", "keyup"]) {
        document.activeElement?.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      }
    }
  }, codes);
}

/** Lets so many of the page's frames pass, for what must not happen in them. */
export function passFrames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (all) => {
    for (let frame = 0; frame < all; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

export const builtInBrain = (name: string): Buffer =>
  readFileSync(new URL(`../../../tetris-agents/brains/${name}.brain`, import.meta.url));

/** The settings of a link to a run whose generations take no time. */
export const QUICK_RUN = {
  recipe: "genetic",
  generations: "3",
  "game.size": "6x6",
  "optimizer.population": "20",
  "fitness.max-pieces": "200",
  "validation.max-pieces": "200",
};

/** Trains a quick run to its end. */
export async function train(page: Page, changes: Record<string, string> = {}): Promise<void> {
  const settings = { ...QUICK_RUN, ...changes };
  await page.goto(link("evolve", settings));
  await expect(counter(page, "generation")).toHaveText(`0 of ${settings.generations}`);
  await button(page, "Start").click();
  await expect(button(page, "Keep going")).toBeVisible();
}
