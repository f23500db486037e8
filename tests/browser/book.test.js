// The player's own book, edited from the board.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as user from "./harness.js";
import { clickMoves, keys, outflank, pane, paste, press, shows, texts } from "./harness.js";

/** @import { Page } from "puppeteer-core" */

const { serve, visit } = await user.suite();

/** Waits until the book's searches are over. @param {Page} page */
const scored = (page) => shows(page, "#book-extent", /depth \d+$/);

/** @type {(page: Page, move: string) => Promise<unknown>} */
const lists = (page, move) => shows(page, "#book-moves b", move);

/** A book of one line, searched to a small depth. @param {string} line */
function bookOf(line) {
  const path = join(user.newFolder(), "my own.book");
  outflank("book", "add", path, line, "--depth", "2");
  return path;
}

test("a first line makes the book, which is found again at the next start", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await pane(page, "Book");
  await keys(page, "l");
  await shows(page, "#no-book", `outflank book import ${join(server.data, "book")}`);
  assert.ok(!existsSync(join(server.data, "book")));
  await clickMoves(page, "f5f4");
  await page.select("#book-marking", "O");
  await press(page, "Add line");
  await scored(page);
  await server.stop();

  const later = await visit(t, await serve(t, { data: server.data }));
  await paste(later, "c4");
  await later.waitForSelector('[aria-label="Keep c5 in the repertoire"][aria-pressed=true]');
  await user.clickText(later, "#book-moves b", "c5");
  assert.equal(await user.moves(later), "c4 (c5)");
  await keys(later, "Home");
  await lists(later, "f5");
  assert.equal(await later.$(".star[aria-pressed=true]"), null, "only White's moves were marked");
});

test("moves are marked, removed and brought back, and the command line sees it", async (t) => {
  const path = bookOf("f5f4e3f6");
  const page = await visit(t, await serve(t, { flags: ["--book", path] }));
  const exported = () => outflank("book", "export", path, "--to", "pgn");
  await pane(page, "Book");
  await keys(page, "l");
  await clickMoves(page, "f5f4");
  await (await page.waitForSelector('[aria-label="Keep e3 in the repertoire"]'))?.click();
  await page.waitForSelector(".star[aria-pressed=true]");
  const [whole, [size]] = [exported(), await texts(page, "#book-extent")];

  await page.click('[aria-label^="Remove e3"]');
  await shows(page, "#bring-back", "e3");
  await keys(page, "ArrowLeft");
  await (await page.waitForSelector('[aria-label^="Remove f4"]'))?.click();
  await shows(page, "#book-extent", "2 positions");
  assert.notEqual(exported(), whole);
  await press(page, "Bring back f4");
  await press(page, "Bring back e3");
  await keys(page, "ArrowRight");
  await shows(page, "#book-extent", size);
  await page.waitForSelector(".star[aria-pressed=true]");
  assert.equal(exported(), whole);
});

test("a comment stays with its position, through a step and a reload in mid-sentence", async (t) => {
  const page = await visit(t, await serve(t, { flags: ["--book", bookOf("f5d6c3")] }));
  await pane(page, "Book");
  await keys(page, "l");
  const commentIs = (/** @type {string} */ text) =>
    page.waitForFunction((text) => document.querySelector("textarea")?.value === text, {}, text);
  await clickMoves(page, "f5");
  await lists(page, "d6");
  await page.type("#book-comment", "f6 <b>is</b> dull");
  await clickMoves(page, "d6");
  await lists(page, "c3");
  await commentIs("");
  await page.type("#book-comment", "half a thou");
  await user.reload(page);
  await commentIs("half a thou");
  assert.equal(await user.moves(page), "f5 d6", "typing played no move");
  await paste(page, "d3");
  await commentIs("f6 <b>is</b> dull");
});

test("a game's side lines are added, deepened and then shown on the board", async (t) => {
  const page = await visit(t, await serve(t, { flags: ["--book", bookOf("f5")] }));
  await paste(page, '[Black "a"]\n\n1. f5 f4 2. g3 g4 (2... e6 {Solid}) 3. h3 *');
  await pane(page, "Book");
  await keys(page, "ArrowLeft", "ArrowLeft");
  await shows(page, "#not-in-book", "nothing here");
  assert.equal(await page.$("#deepen:enabled"), null);
  await press(page, "Add game");
  await Promise.all([lists(page, "g4"), lists(page, "e6"), shows(page, "#book-extent", /depth 2$/)]);
  await press(page, "Deepen");
  await shows(page, "#book-extent", /depth 4$/);
  const row = await shows(page, "#book-moves button:first-child", /^g4/);
  const score = await row.$eval("span", (span) => span.textContent);
  await shows(page, "[data-square=g4] .note.book", score);
});

test("a named book is remembered, and follows a command in a terminal", async (t) => {
  const path = bookOf("f5");
  const server = await serve(t, { flags: ["--book", path] });
  await server.stop();
  const page = await visit(t, await serve(t, { data: server.data }));
  await pane(page, "Book");
  await keys(page, "l");
  await shows(page, "#book-name", "my own.book");
  await shows(page, "#book-extent", "2 positions");
  outflank("book", "add", path, "f5d6c3");
  await shows(page, "#book-extent", "4 positions");
  await paste(page, "-XOOO-OOXXO-XOXOXX-XOXOXOOXXO--XOO-- X");
  await shows(page, "#not-in-book", "only 8×8");
});

test("a damaged book is named and left alone, and the board still works", async (t) => {
  const data = user.newFolder();
  writeFileSync(join(data, "book"), "my notes");
  const page = await visit(t, await serve(t, { data }));
  await pane(page, "Book");
  await shows(page, "#book-trouble", join(data, "book"));
  await press(page, "Add line");
  await shows(page, "#toast", join(data, "book"));
  await page.waitForSelector(".note.best");
  assert.equal(readFileSync(join(data, "book"), "utf8"), "my notes");
});
