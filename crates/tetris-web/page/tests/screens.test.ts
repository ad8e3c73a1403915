// Every screen, narrow and wide, light and dark. The pictures are left in target/page-tests/screens.

import Axe from "@axe-core/playwright";
import { button, counter, expect, test } from "./lab.ts";

const seen = (name) => (page) => expect(page.getByText(name).first()).toBeVisible();
const scored = (page) =>
  expect(page.locator(".score").last()).toHaveAttribute("aria-busy", "false");

async function train(page) {
  await expect(counter(page, "generation")).toHaveText("0 of 8");
  await button(page, "Start").click();
  await expect(button(page, "Keep going")).toBeVisible();
  await scored(page);
}

async function pause(page) {
  await expect(counter(page, "pieces").first()).toHaveText(/[6-9]|\d\d/);
  await button(page, "Pause").click();
  await scored(page);
}

async function play(page) {
  await page.getByLabel("Hints from").check();
  await button(page, "Start").click();
  await expect(button(page, "Pause")).toBeEnabled();
  for (const key of ["Space", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "ArrowUp"]) {
    await page.keyboard.press(key, { delay: 30 });
  }
}

const SCREENS = {
  first: ["evolve", seen("dt-20")],
  evolve: ["evolve?generations=8&game.size=8x12", train],
  watch: ["watch", pause],
  keys: ["watch?agent=keynet", seen("Hidden layer")],
  classic: ["play?seed=1", play],
  versus: ["play?game=guideline&seed=1", play],
  hatetris: ["play?game=hatetris", play],
  open: ["open", seen("Choose a file")],
  replay: [`open?text=${"L".repeat(3)}${"D".repeat(18)}RR${"D".repeat(18)}`, seen("pieces")],
  "bad-link": ["watch?seed=1&seed=2", seen("twice")],
};

for (const [name, [address, prepare]] of Object.entries(SCREENS)) {
  test(`${name} fits a phone and a desk, and is accessible in both themes`, async ({ page }) => {
    await page.goto(`/#/${address}`);
    await prepare(page);
    for (const [width, height, checked] of [
      [390, 780, "dark"],
      [1280, 860, "light"],
    ]) {
      await page.setViewportSize({ width, height });
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
        const path = `${test.info().project.outputDir}/screens/${name}-${width}-${colorScheme}.png`;
        await page.screenshot({ path, fullPage: true });
        if (colorScheme !== checked) continue;
        const { violations } = await new Axe({ page }).analyze();
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      }
      const overflow = () => document.documentElement.scrollWidth - innerWidth;
      expect(await page.evaluate(overflow)).toBeLessThanOrEqual(0);
    }
  });
}

test("a chosen theme outlasts a reload", async ({ page }) => {
  await page.goto("/#/open");
  await button(page, "Use the dark theme").press("Enter");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
