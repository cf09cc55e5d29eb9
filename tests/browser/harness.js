// Opens the page of `tictable explore` in headless Chromium, or with ENGINE=firefox in Firefox.
// Set CHROMIUM or FIREFOX to the program if it is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** @type {(args: string[], input?: string) => string} Runs the tool and returns its output. */
export function tictable(args, input = "") {
  const command = ["run", "--quiet", "--profile", "test", "--", ...args];
  return execFileSync("cargo", command, { input, encoding: "utf8", maxBuffer: Infinity });
}

const folder = mkdtempSync(join(tmpdir(), "tictable-"));
const file = join(folder, "explore.html");
tictable(["explore", "-o", file]);

/** @type {(program: string) => string} */
const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export const isFirefox = process.env.ENGINE === "firefox";
const browser = isFirefox
  ? await firefox.launch({
      // This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright is held at 1.64,
      // since later ones send `emulation.setMediaFeaturesOverride`, which Firefox 153 ESR lacks.
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? which("firefox-esr"),
      // One test opens a thousand addresses at once.
      firefoxUserPrefs: { "dom.navigation.navigationRateLimit.count": 0 },
    })
  : await chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium") });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test on a fresh page, which also fails if the page throws or asks for anything but itself.
 * @param {string} name
 * @param {string} fragment
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [device]
 */
export function onPage(name, fragment, steps, device) {
  test(name, async (context) => {
    const page = await browser.newPage({ viewport: { width: 960, height: 720 }, ...device });
    context.after(() => page.close());
    /** @type {string[]} */
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url().startsWith("file:") || trouble.push(request.url()));
    await open(page, fragment);
    await steps(page);
    assert.deepEqual(trouble, []);
  });
}

/** @type {(page: Page, fragment: string) => Promise<void>} Loads the page anew, as a shared link does. */
export async function open(page, fragment) {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file) + fragment);
}

/** @type {(page: Page, ...cells: number[]) => Promise<void>} */
export async function click(page, ...cells) {
  for (const cell of cells) await page.click(`[data-cell="${cell}"]`, { force: true });
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function lookUp(page, text) {
  await page.fill("#pasted", text);
  await press(page, "Enter");
}

/** @type {(page: Page, text: string) => Promise<void>} Pastes from the clipboard, wherever the focus is. */
export async function paste(page, text) {
  await page.evaluate((text) => {
    /** @param {ClipboardEvent} event */
    const copy = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", copy, { once: true });
  }, text);
  await press(page, "ControlOrMeta+c", "ControlOrMeta+v");
}

/** @type {(page: Page, selector: string) => Promise<string>} */
export const textOf = async (page, selector) => (await page.textContent(selector)) ?? "";

/** @type {(page: Page) => Promise<string | undefined>} */
export const focusedId = (page) => page.evaluate(() => document.activeElement?.id);

/** @type {(page: Page, board: string, fragment: string, message?: string) => Promise<void>} */
export async function assertShows(page, board, fragment, message) {
  const shown = await page.evaluate(() => {
    const squares = [...document.querySelectorAll("#board button")];
    return [squares.map((square) => square.querySelector("svg")?.ariaLabel ?? ".").join(""), location.hash];
  });
  assert.deepEqual(shown, [board, fragment], message && `${JSON.stringify(message)} shows ${shown.join(" at ")}`);
}
