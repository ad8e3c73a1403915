// Every screen, in each size and theme. With PICTURES=1, pictures of them all are left in
// target/page-tests/screens.

import Axe from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { button, counter, expect, link, QUICK_RUN, tap, test } from "./lab.ts";

const seen = (text: string) => (page: Page) => expect(page.getByText(text).first()).toBeVisible();
const scored = (page: Page) => expect(page.locator(".score:not(.stale)").last()).toBeVisible();

async function train(page: Page): Promise<void> {
  await expect(counter(page, "generation")).toHaveText("0 of 8");
  await button(page, "Start").click();
  await expect(button(page, "Keep going")).toBeVisible();
  await scored(page);
}

async function step(page: Page): Promise<void> {
  for (let count = 0; count < 6; count++) await button(page, "One step").click();
  await scored(page);
}

async function play(page: Page): Promise<void> {
  await page.getByLabel("Hints from").check();
  await button(page, "Start").click();
  await expect(button(page, "Pause")).toBeEnabled();
  await tap(page, "Space", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "ArrowUp", "KeyP");
  await expect(counter(page, "pieces")).toHaveText("2");
}

const SCREENS: Record<string, [address: string, prepare: (page: Page) => Promise<void>]> = {
  first: ["/", seen("lines")],
  evolve: [link("evolve", { ...QUICK_RUN, generations: "8" }), train],
  watch: ["/#/watch", step],
  keys: ["/#/watch?agent=keynet-evolved", seen("pressed")],
  classic: ["/#/play?seed=1", play],
  modern: ["/#/play?game=guideline&seed=1", play],
  hatetris: ["/#/play?game=hatetris", play],
  nes: ["/#/watch?game=nes&agent=nes-player&line-cap=10", step],
  "nes-analyse": ["/#/analyse?game=nes&board=XX......X-XXX.XX.XXX&queue=TI", seen("move 1")],
  analyse: ["/#/analyse?board=XX......X-XXX.XX.XXX", seen("move 1")],
  planner: ["/#/analyse?board=XX-X...XXXXXX-XX.XXXXXXX&queue=SZLJOI&hold=T", seen("move 1")],
  open: ["/#/open", seen("Choose a file")],
  replay: [`/#/open?text=${"L".repeat(3)}${"D".repeat(18)}RR${"D".repeat(18)}`, seen("pieces")],
  "bad-link": ["/#/watch?seed=1&seed=2", seen("twice")],
};

/** Each with the theme that it is checked for accessibility in, if any. */
const SIZES = [
  { width: 1280, height: 800, checked: "light" },
  { width: 375, height: 553, checked: "dark" },
  { width: 360, height: 640 },
  { width: 667, height: 331 },
] as const;

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const [name, [address, prepare]] of Object.entries(SCREENS)) {
  test(`${name} fits phones and a desk, and is accessible in both themes`, async ({ page }) => {
    await page.goto(address);
    await prepare(page);
    for (const { width, height, ...size } of SIZES) {
      await page.setViewportSize({ width, height });
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        const path = `${test.info().project.outputDir}/screens/${name}-${width}-${colorScheme}.png`;
        if (process.env.PICTURES) await page.screenshot({ path, fullPage: name !== "first" });
        if (!("checked" in size) || colorScheme !== size.checked) continue;
        const { violations } = await new Axe({ page }).setLegacyMode().analyze();
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
      }
      const overflow = () => document.documentElement.scrollWidth - innerWidth;
      await expect.poll(() => page.evaluate(overflow), `at ${width}`).toBeLessThanOrEqual(0);
    }
  });
}

for (const [address, prepare, part, state] of [
  ["/#/watch", step, ".score", "stale"],
  ["/#/analyse?board=XX......X-XXX.XX.XXX", seen("move 1"), ".analyse", "working"],
] as const) {
  test(`${part} can still be read while it is ${state}`, async ({ page }) => {
    await page.goto(address);
    await prepare(page);
    // The state passes too quickly to be caught, so the test puts it on a copy that the page leaves alone.
    await page
      .locator(part)
      .first()
      .evaluate((element, state) => {
        const copy = element.cloneNode(true) as Element;
        copy.classList.add(state);
        element.replaceWith(copy);
      }, state);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const axe = new Axe({ page }).setLegacyMode().withRules("color-contrast");
      expect((await axe.analyze()).violations).toEqual([]);
    }
  });
}

test("the theme button changes the colours, also against the system and after a reload", async ({
  page,
}) => {
  const root = page.locator("html");
  const COLOURS = { light: "rgb(243, 244, 248)", dark: "rgb(12, 15, 21)" };
  await page.goto("/#/open");
  for (const [system, other] of [
    ["light", "dark"],
    ["dark", "light"],
  ] as const) {
    await page.emulateMedia({ colorScheme: system });
    await expect(root).toHaveCSS("background-color", COLOURS[system]);
    await button(page, `Use the ${other} theme`).click();
    await expect(root).toHaveCSS("background-color", COLOURS[other]);
    await page.reload();
    await expect(root).toHaveCSS("background-color", COLOURS[other]);
    await button(page, `Use the ${system} theme`).click();
  }
});
