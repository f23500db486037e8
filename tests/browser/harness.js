// Starts the real program and a real Chromium, and gives the tests a user's vocabulary for the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const BIN = process.env.BIN ?? resolve(import.meta.dirname, "../../target/release");

/** Keeps Chromium from connecting to anything of its own accord. */
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: QUIET });
}

/** @param {string[]} flags */
export async function startServer(...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(`${BIN}/outflank`, ["gui", "--no-open", ...port, ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());
  for await (const url of createInterface(child.stdout)) {
    return { url, pid: child.pid, stop: () => child.kill() && exited };
  }
  throw new Error("outflank gui printed no address");
}

/**
 * A server and a browser for one file of tests, which fails if any of its pages throws or reaches for the network.
 * @param {string[]} flags
 */
export async function suite(...flags) {
  const [server, browser] = await Promise.all([startServer("--threads", "1", ...flags), startBrowser()]);
  /** @type {string[]} */
  const faults = [];
  after(async () => {
    await Promise.all([browser.close(), server.stop()]);
    assert.deepEqual(faults, []);
  });

  /**
   * Opens a window that closes with the test.
   * @param {import("node:test").TestContext} test
   * @param {BrowserContextOptions} [options]
   */
  async function visit(test, options, url = server.url) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    test.after(() => context.close());
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
    const page = await context.newPage();
    await page.goto(url);
    await page.locator(".square").first().waitFor();
    return page;
  }
  return { server, visit };
}

/**
 * Waits until an element shows a text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Clicks each square in turn, once it is marked as legal.
 * @param {Page} page
 * @param {string} transcript
 */
export async function clickMoves(page, transcript) {
  for (const square of transcript.match(/[a-j]\d+/g) ?? []) await page.click(`.legal[data-square=${square}]`);
}

/**
 * @param {Page} page
 * @param {string} black
 * @param {string} white
 */
export async function seat(page, black, white) {
  await page.selectOption("#player-O", { label: white });
  await page.selectOption("#player-X", { label: black });
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await press(page, "Paste");
  await page.fill("#pasted", text);
  await press(page, "Load");
}

/** The squares on show, as a board is written. @param {Page} page */
export const squares = (page) => page.$$eval(".square", (cells) => cells.map((cell) => cell.dataset.disc).join(""));

/** The moves in the list, side lines included. @param {Page} page */
export const moves = (page) =>
  page.$$eval(".move", (chips) => chips.map((chip) => chip.lastChild?.textContent).join(" "));

/** Black must pass after these moves. */
export const BEFORE_PASS = "d3c3b3b2f5a3a1c1";

/** Black takes every disc. */
export const WIPE_OUT = "e6f4e3f6g5d6e7f5c5";
