// Starts a server and a headless Chromium, and acts on the page as a player does.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.ENDLORE ?? fileURLToPath(new URL("../../build/endlore", import.meta.url));

const screens = {
  desktop: { viewport: { width: 1366, height: 800 } },
  phone: { viewport: { width: 393, height: 650 }, hasTouch: true, isMobile: true },
};

// The tests of a file share it, each with a profile of its own.
let browser;
after(() => browser?.close());

export function endlore(...words) {
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
}

class Player {
  constructor(page, url, folder, touches) {
    Object.assign(this, { page, url, folder, touches });
  }

  visit(path) {
    return this.page.goto(new URL(path, this.url).href);
  }

  /** Waits until the address has this value, since the driver learns of a change a moment after the page. */
  hasInAddress(key, value) {
    return this.page.waitForURL((url) => url.searchParams.get(key) === value, { waitUntil: "commit" });
  }

  sees(selector, words = "") {
    return this.page.locator(selector).filter({ hasText: words }).first().waitFor();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  press(name) {
    const control = this.page.locator("button, a").filter({ hasText: new RegExp(`^${name}`) }).first();
    return this.touches ? control.tap() : control.click();
  }

  /** Reaches a control by the tab key alone. */
  async tabTo(selector) {
    await this.page.locator(selector).first().waitFor();
    for (let presses = 0; presses < 300; ++presses) {
      if (await this.page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
      await this.page.keyboard.press("Tab");
    }
    assert.fail(`the tab key does not reach ${selector}`);
  }

  async middleOf(square) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    const { x, y, width } = await this.page.locator(`#board rect.square[data-square=${square}]`).boundingBox();
    return [x + width / 2, y + width / 2];
  }

  async pick(square) {
    const point = await this.middleOf(square);
    await (this.touches ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
  }

  /** By two taps, or by dragging. */
  async move(from, to) {
    await this.sees("#board.ready");
    if (this.touches) return this.pick(from).then(() => this.pick(to));
    await this.page.mouse.move(...(await this.middleOf(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.middleOf(to)), { steps: 4 });
    return this.page.mouse.up();
  }

  async type(move) {
    await this.sees("#board.ready");
    await this.tabTo("#move");
    await this.page.keyboard.type(`${move}\n`);
  }

  seesMan(piece, square) {
    return this.sees(`#board .pieces [data-piece=${piece}][data-square=${square}]`);
  }

  /** Waits until all of it is on the screen, with nothing over its top. */
  hasInSight(selector) {
    return this.page.waitForFunction((wanted) => {
      const element = document.querySelector(wanted);
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const fits = top >= -1 && bottom <= innerHeight + 1 && left >= 0 && right <= innerWidth;
      return fits && element.contains(document.elementFromPoint((left + right) / 2, top + 3));
    }, selector);
  }

  /** Holds back the answers of a route, until the function that it gives is called. */
  async delay(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/internal/${route}?*`, (request) => released.then(() => request.continue()).catch(() => {}));
    return release;
  }

  /** Presses a button that asks first, and answers. */
  async answer(name, agrees) {
    const asked = this.page.waitForEvent("dialog").then((dialog) => (agrees ? dialog.accept() : dialog.dismiss()));
    await Promise.all([asked, this.press(name)]);
  }

  litSquares(marker = ".marker-lit") {
    return this.page.locator(marker).evaluateAll((all) => all.map((one) => one.parentNode.dataset.square).sort());
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }
}

/** A test on each screen, which also fails on a script error, a request elsewhere or a page too wide.
 * `prepare` gets a temporary folder, and returns more words for `serve`. */
export function flow(name, action, { on = Object.keys(screens), prepare = () => [] } = {}) {
  for (const screen of on) {
    test(`${name}, on a ${screen}`, async (context) => {
      const folder = mkdtempSync(join(tmpdir(), "endlore-"));
      const words = ["serve", "--port", "0", "--json", ...prepare(folder)];
      const server = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
      context.after(async () => {
        server.kill();
        await once(server, "exit");
        rmSync(folder, { recursive: true });
      });
      const { url } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);
      browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
      const page = await (await browser.newContext(screens[screen])).newPage();
      context.after(() => page.context().close());
      page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
      page.on("request", (request) => request.url().match(`^(blob:)?${url}|^file:`) || faults.push(request.url()));
      try {
        await action(new Player(page, url, folder, screen === "phone"));
      } finally {
        const picture = `${name.replaceAll(/\W+/g, "-")}-${screen}.png`;
        if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, picture) });
      }
      assert.deepEqual(faults, []);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= screens[screen].viewport.width);
    });
  }
}
