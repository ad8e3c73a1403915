// What all tests share.

import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { target } from "../paths.ts";

export { expect };

export const test = base.extend({
  /** No test may see an uncaught error, or a request to another host. */
  page: async ({ page, context, baseURL }, run) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content Security/.test(line.text()) && faults.push(line.text()));
    context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(baseURL)) faults.push(request.url());
    });
    await run(page);
    expect(faults).toEqual([]);
  },
  /** Runs the command line in the test's own folder, and gives what it prints. */
  // eslint-disable-next-line no-empty-pattern
  tetris: async ({}, run, { outputDir: cwd, project }) => {
    mkdirSync(cwd, { recursive: true });
    const binary = `${target}/${project.name === "bench" ? "release" : "debug"}/tetris`;
    await run((words) => execFileSync(binary, words.split(" "), { cwd, encoding: "utf8" }));
  },
});

export const own = (name) => test.info().outputPath(name);

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const link = (screen, pairs) => `/#/${screen}?${new URLSearchParams(pairs)}`;

/** Presses a button that saves a file, and gives that file's bytes. It lands in the test's folder. */
export async function saved(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  await file.saveAs(own(file.suggestedFilename()));
  return readFileSync(own(file.suggestedFilename()));
}

export async function copied(page, name) {
  await button(page, name).click();
  await expect(page.getByText(/ copied$/)).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

/** The figure that stands with `name` under a board. */
export const counter = (scope, name) => scope.locator(`dt:text-matches("^${name}?$") + dd`);

export async function choose(page, name, contents) {
  const buffer = Buffer.from(contents ?? readFileSync(own(name)));
  await page.goto("/#/open");
  await page.getByLabel("Choose a file").setInputFiles({ name, mimeType: "", buffer });
}
