// The main path of each screen in Firefox and in WebKit: `cargo xtask test-browsers`. Playwright can
// drive only its own builds of those, so the system's are driven by WebDriver.

import { expect, test } from "@playwright/test";
import { type ChildProcess, spawn } from "node:child_process";
import { Builder, By, Key, type WebDriver, type WebElement } from "selenium-webdriver";
import { link, QUICK_RUN } from "./lab.ts";

const DRIVER_PORT = 8422;

const BROWSERS = {
  Firefox: {
    driver: ["geckodriver", `--port=${DRIVER_PORT}`, `--websocket-port=${DRIVER_PORT + 1}`],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        args: ["-headless"],
        // The page is at an address in numbers, so these keep the browser from asking any other host.
        prefs: {
          "network.dns.disabled": true,
          "network.captive-portal-service.enabled": false,
          "network.connectivity-service.enabled": false,
        },
      },
    },
  },
  WebKit: {
    driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${DRIVER_PORT}`],
    capabilities: { browserName: "MiniBrowser" },
  },
};

for (const [
  name,
  {
    driver: [program, ...words],
    capabilities,
  },
] of Object.entries(BROWSERS)) {
  test.describe(name, () => {
    let server: ChildProcess;
    let browser: WebDriver;

    test.beforeAll(async () => {
      server = spawn(program, words, { stdio: "ignore", detached: true });
      const address = `http://127.0.0.1:${DRIVER_PORT}`;
      await expect(() => fetch(`${address}/status`), `${program} answers`).toPass({
        timeout: 30_000,
      });
      browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
      await browser.manage().setTimeouts({ implicit: 30_000 });
      await browser.manage().window().setRect({ width: 1280, height: 900 });
    });

    test.afterAll(async () => {
      await browser?.quit();
      const ended = new Promise((resolve) => server.once("exit", resolve));
      if (server.pid) process.kill(-server.pid);
      await ended;
    });

    const go = (address: string): Promise<void> =>
      browser.get(test.info().project.use.baseURL + address);
    const labelled = (label: string): Promise<WebElement> =>
      browser.findElement(By.css(`[aria-label="${label}"]`));
    const click = async (text: string): Promise<void> => {
      const path = `//button[not(@disabled)][normalize-space()="${text}" or @aria-label="${text}"]`;
      await browser.findElement(By.xpath(path)).click();
    };
    const press = (key: string): Promise<void> =>
      browser.actions().keyDown(key).keyUp(key).perform();
    const expectText = (wanted: RegExp): Promise<void> =>
      expect.poll(() => browser.executeScript("return document.body.innerText")).toMatch(wanted);

    test("Evolve trains, scores, and finds its run after a reload", async () => {
      await go(link("evolve", QUICK_RUN));
      await expectText(/0 of 3/);
      await click("Start");
      await expectText(/tetris eval best\.brain --size 6x6/);
      await expectText(/3 generations/);
      await browser.navigate().refresh();
      await expectText(/3 of 3/);
    });

    test("Watch plays, lists candidates, and takes a weight", async () => {
      await go("/#/watch?agent=dellacherie&size=8x12");
      await expectText(/95%/);
      await click("Pause");
      await expectText(/\d+ candidates/);
      await (await labelled("Weight of holes")).sendKeys("1", Key.ENTER);
      await expectText(/Why dellacherie, changed moves so/);
    });

    test("Play takes a changed key, against a rival", async () => {
      await go("/#/play?game=guideline&seed=1");
      await click("Drop Space");
      await press("x");
      await expectText(/Drop\s+X/);
      await click("Start");
      await press("x");
      await expectText(/pieces?\s+1\b/);
      await click("Pause");
      await expectText(/Paused/);
    });

    test("Analyse answers a drawing, and copies a fumen", async () => {
      await go("/#/analyse");
      await expectText(/move 5/);
      await (await browser.findElement(By.css(".easel"))).click();
      await expect.poll(() => browser.getCurrentUrl()).toMatch(/board=\.+X-/);
      await click("Copy as fumen");
      await expectText(/Fumen copied/);
    });

    test("Open steps through a replay, in the other theme", async () => {
      await go(link("open", { text: "LLL" + "D".repeat(36) }));
      await click("One step on");
      await expectText(/2 of 3/);
      await click("Use the dark theme");
      const colour = "return getComputedStyle(document.documentElement).backgroundColor";
      await expect.poll(() => browser.executeScript(colour)).toBe("rgb(12, 15, 21)");
    });
  });
}
