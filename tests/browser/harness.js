// Starts the real program and a real browser, and gives the tests a user's vocabulary for the page.
// The browser is the system's Chromium, or its Firefox if BROWSER=firefox. Every server has a data folder of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import puppeteer from "puppeteer-core";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "puppeteer-core" */

export const BIN = process.env.BIN ?? resolve(import.meta.dirname, "../../target/release");

/** @param {string[]} names */
const program = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

/** @param {{ animated?: boolean }} [options] */
export function startBrowser({ animated = false } = {}) {
  if (process.env.BROWSER === "firefox") {
    const executablePath = process.env.FIREFOX ?? program("firefox-esr", "firefox");
    const extraPrefsFirefox = { "ui.prefersReducedMotion": Number(!animated) };
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  // The sandbox cannot start in most containers, and the only page loaded is our own.
  const args = ["--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (!animated) args.push("--force-prefers-reduced-motion");
  return puppeteer.launch({ executablePath: process.env.CHROMIUM ?? program("chromium"), args });
}

const scratch = mkdtempSync(join(tmpdir(), "outflank-"));
/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, maxRetries: 5 });
});

/** An empty folder that is removed when the tests end. */
export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** Runs a command of the program, and gives what it prints. @param {string[]} words */
export const outflank = (...words) => execFileSync(`${BIN}/outflank`, words, { encoding: "utf8", stdio: "pipe" });

/** @param {(string | number)[][]} games Black, White, event, year, result and moves. */
export const pgnOf = (games) =>
  games
    .map(([black, white, event, year, result, moves]) => {
      const tags = Object.entries({ Event: event, Date: year, Black: black, White: white, Result: result });
      return `${tags.map(([name, value]) => `[${name} "${value}"]\n`).join("")}\n${moves} ${result}\n`;
    })
    .join("\n");

/** The name of a new database. @param {Parameters<typeof pgnOf>[0]} games */
export function databaseOf(games) {
  const [path, source] = ["mine.db", "games.pgn"].map((name) => join(newFolder(), name));
  writeFileSync(source, pgnOf(games));
  outflank("db", "import", path, source);
  return path;
}

/** @param {{ flags?: string[], data?: string, port?: string }} [options] */
export async function startServer({ flags = [], data = newFolder(), port = "0" } = {}) {
  const words = ["gui", "--no-open", "--port", port, "--data", data, ...flags];
  const child = spawn(`${BIN}/outflank`, words, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  children.add(child);
  for await (const url of createInterface(child.stdout)) {
    return { url, data, child, stop: () => child.kill("SIGKILL") && exited };
  }
  throw new Error("outflank gui printed no address");
}

/** A browser for one file of tests, which fails if any of its pages throws or reaches for the network. */
export async function suite() {
  const browser = await startBrowser();
  /** @type {string[]} */
  const faults = [];
  after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });

  /**
   * Starts a server that stops with the test.
   * @param {TestContext} test
   * @param {Parameters<typeof startServer>[0]} [options]
   */
  async function serve(test, options = {}) {
    const server = await startServer({
      ...options,
      flags: ["--threads", "1", "--hash", "8", ...(options.flags ?? [])],
    });
    test.after(server.stop);
    /** Starts it again after `stop`, with the same data and address. */
    const again = () => serve(test, { ...options, data: server.data, port: new URL(server.url).port });
    return { ...server, again: /** @type {() => Promise<unknown>} */ (again) };
  }

  /**
   * Opens a tab that closes with the test, by default on a server of its own.
   * @param {TestContext} test
   * @param {{ url: string }} [server]
   */
  async function visit(test, server) {
    const { url } = server ?? (await serve(test));
    const page = await browser.newPage();
    test.after(() => page.isClosed() || page.close());
    page.on("pageerror", (error) => faults.push(String(error)));
    // Firefox draws its own controls with a font in a `data:` address.
    page.on(
      "request",
      (request) => request.url().includes(url) || /^data:font/.test(request.url()) || faults.push(request.url()),
    );
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(url);
    await settled(page);
    return page;
  }
  return { serve, visit };
}

/** Waits until the page has drawn the answer to all that was done. @param {Page} page */
export const settled = (page) => page.waitForSelector("body[aria-busy=false] .square");

/** @param {Page} page */
export async function reload(page) {
  await settled(page);
  await page.reload();
  await settled(page);
}

/**
 * Waits until a visible element has a text, and gives it.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export async function shows(page, selector, text) {
  const pattern = typeof text === "string" ? text.replace(/[^\p{L}\d ]/gu, "\\$&") : text.source;
  const find = (/** @type {string} */ selector, /** @type {string} */ pattern) =>
    [...document.querySelectorAll(selector)].find(
      (each) => each.checkVisibility({ visibilityProperty: true }) && new RegExp(pattern).test(each.textContent),
    );
  const found = await page.waitForFunction(find, { polling: 20 }, selector, pattern).catch(async () => {
    assert.fail(`${selector} does not show ${text}, but ${JSON.stringify(await texts(page, selector))}`);
  });
  return /** @type {import("puppeteer-core").ElementHandle} */ (found);
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));

/** @type {(page: Page, selector: string) => Promise<string>} */
export const fieldValue = (page, selector) =>
  page.$eval(selector, (field) => /** @type {HTMLInputElement} */ (field).value);

/** Clicks the element with this text. @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export async function clickText(page, selector, text) {
  await (await shows(page, selector, text)).click();
  await settled(page);
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => clickText(page, "button:enabled", new RegExp(`^${name}$`));

/** @type {(page: Page, ...keys: import("puppeteer-core").KeyInput[]) => Promise<void>} */
export async function keys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** @type {(page: Page, selector: string, text: string) => Promise<void>} */
export const fill = (page, selector, text) =>
  page.$eval(
    selector,
    (field, value) => void Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true })),
    text,
  );

/** Clicks each square in turn, once it is marked as legal. @type {(page: Page, transcript: string) => Promise<void>} */
export async function clickMoves(page, transcript) {
  for (const square of transcript.match(/[a-j]\d+/g) ?? []) {
    await (await page.waitForSelector(`.legal[data-square=${square}]`))?.click();
    await settled(page);
  }
}

/** @type {(page: Page, black: string, white: string) => Promise<void>} */
export async function seat(page, black, white) {
  await page.select("#player-O", white);
  await page.select("#player-X", black);
  await settled(page);
}

/**
 * Starts a game from the dialog.
 * @param {Page} page
 * @param {Record<string, string>} fields
 */
export async function newGame(page, fields) {
  await press(page, "New game");
  await fillIn(page, "#new-dialog", fields);
  await press(page, "Start");
}

/** @type {(page: Page, dialog: string, fields: Record<string, string>) => Promise<void>} */
export async function fillIn(page, dialog, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const radio = await page.$(`${dialog} [type=radio][name=${name}][value="${value}"]`);
    await (radio ? radio.click() : fill(page, `${dialog} [name=${name}]`, value));
  }
}

/** Goes to a pane of the Analyse view. @type {(page: Page, name: string) => Promise<void>} */
export async function pane(page, name) {
  await press(page, "Analyse");
  await clickText(page, "#panes label", name);
}

/** Pastes a text, and waits until it is loaded or refused. @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  await press(page, "Paste");
  await fill(page, "#pasted", text);
  await press(page, "Load");
  await page.waitForSelector("#paste-dialog:not([open]), #paste-error:not(:empty)");
  await settled(page);
}

/**
 * What Save would write, and what it says that it leaves out.
 * @param {Page} page
 * @param {string} format
 */
export async function saved(page, format, extent = "game") {
  await press(page, "Save");
  await page.select("#extent", extent);
  await page.select("#format", format);
  await page.waitForSelector("#download:enabled");
  const [text, [leftOut]] = [await fieldValue(page, "#saved"), await texts(page, "#left-out")];
  await press(page, "Close");
  return { text, leftOut };
}

/** The squares on show, as a board is written. @param {Page} page */
export const squares = (page) =>
  page.$$eval("#board .square", (cells) => cells.map((cell) => cell.getAttribute("data-disc")).join(""));

/** The list of moves, with side lines in brackets. @param {Page} page */
export const moves = (page) =>
  page.$eval("#moves", (list) => {
    /** @type {(line: Element) => string} */
    const text = (line) =>
      [...line.children]
        .map((part) => (part.matches(".move") ? part.lastChild?.textContent : `(${text(part)})`))
        .join(" ");
    return text(list);
  });

/** Black must pass after these moves. */
export const BEFORE_PASS = "d3c3b3b2f5a3a1c1";

/** Black takes every disc. */
export const WIPE_OUT = "e6f4e3f6g5d6e7f5c5";

/** A game with many mistakes. */
export const CLUB_GAME =
  "f5d6c4d3c3f4c5b3c2e3d2c6b4b5f2e2f3c1e1d1c7f1b6c8a5a4a3d7e6g1a6g5h5g6g4h6g3h4h3e7f6h2e8d8b8b7f8f7g8b2a2g2h1g7a7a8h7h8b1a1";
