// The drills: mistakes from a review, endgames and the repertoire quiz.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import * as user from "./harness.js";
import { outflank, press, shows } from "./harness.js";

/** @import { Page } from "puppeteer-core" */

const { serve, visit } = await user.suite();

/** @param {Page} page */
const answered = (page) => page.waitForSelector("#drills-panel[aria-busy=false]:not([hidden])");

/** @type {(page: Page, name: string) => Promise<unknown>} */
const click = (page, name) =>
  user.clickText(page, "button:enabled, label", new RegExp(`^${name}$`)).then(() => answered(page));

/** @type {(page: Page, square: string) => Promise<unknown>} */
const play = (page, square) => user.clickMoves(page, square).then(() => answered(page));

/** The moves of the board on show with their proven scores, best first. @param {Page} page */
async function solved(page) {
  const turn = await page.$eval("#board", (board) => board.getAttribute("data-turn"));
  const input = `setoption name MultiPV value 60\nsetboard ${await user.squares(page)} ${turn}\ngo solve\n`;
  const said = execFileSync(`${user.BIN}/outflank`, { input, encoding: "utf8" });
  const scores = new Map(
    [...said.matchAll(/score (\S+) exact .* pv (\w+)/g)].map(([, score, move]) => [move, Number(score)]),
  );
  return [...scores].sort((a, b) => b[1] - a[1]);
}

test("an endgame is graded after each move, survives a reload, and leaves the user's game alone", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await user.paste(page, "c4e3");
  await click(page, "Drills");
  await page.select("[name=empties]", "6");
  await shows(page, "#drill-task", "with 6 squares left");
  assert.equal(await page.$eval("[name=side]", (radio) => radio.checkVisibility()), false);
  const [start, moves] = [await user.squares(page), await solved(page)];
  const [[, best], [worst, least]] = [moves[0], moves[moves.length - 1]];
  await play(page, worst);
  await shows(page, "#status", `${worst} gives away ${best - least} discs`);
  await user.reload(page);
  await shows(page, "#drill-grades li", `${worst} −${best - least}`);
  await click(page, "Take back");
  assert.equal(await user.squares(page), start);
  while (await page.$("#board .legal")) await play(page, (await solved(page))[0][0]);
  await shows(page, "#status", "the best that there was");

  await server.stop();
  await server.again();
  await user.reload(page);
  await shows(page, "#drill-progress", "0 of 1 perfect at the first try, 1 missed");
  await shows(page, "#drill-task", "with 6 squares left");
  await press(page, "Analyse");
  assert.equal(await user.moves(page), "c4 e3");
});

test("endgames come from the database, and the page says how to make one", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await click(page, "Drills");
  await page.select("[name=fromDatabase]", "true");
  await shows(page, "#drill-problem", "outflank db import");
  await page.select("[name=fromDatabase]", "false");
  await shows(page, "#drill-title", "self-play");
  await press(page, "Analyse this");
  await shows(page, "#moves .move", "50");
  const { text } = await user.saved(page, "transcript");

  outflank("db", "import", join(server.data, "games.db"), text);
  await click(page, "Drills");
  await page.select("[name=fromDatabase]", "true");
  await shows(page, "#drill-title", "From the database");
});

test("the mistakes of a review are retried", async (t) => {
  const page = await visit(t);
  await user.paste(page, user.CLUB_GAME);
  await press(page, "Review");
  await page.select("#effort", "quick");
  await shows(page, "#review-state", "Review complete");
  await click(page, "Retry the mistakes");
  const [count] = await user.texts(page, "#drill-add-O b");
  await click(page, `White's ${count}`);
  await shows(page, "#drill-progress", `${count} of ${count} due`);
  const [, played] = /White played (\w+) here/.exec((await user.texts(page, "#drill-task"))[0]) ?? [];
  await user.keys(page, .../** @type {import("puppeteer-core").KeyInput[]} */ ([...played]));
  await shows(page, "#status", new RegExp(`^${played} loses .* Try again`));
  await click(page, "Show me");
  await play(page, (await user.texts(page, "#board .note.best"))[0]);
  await shows(page, "#status", "is best. Done.");
  await shows(page, "#drill-progress", "1 missed last time");
  await click(page, "Never ask again");
  await shows(page, "#drill-progress", `${Number(count) - 1} of ${Number(count) - 1} due.`);
});

test("a repertoire is asked move by move, and the missed line comes back", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await click(page, "Drills");
  await click(page, "Repertoire");
  await shows(page, "#drill-no-repertoire", "Mark");
  const book = join(server.data, "book");
  outflank("book", "add", book, "f5d6c3", "--repertoire", "black", "--depth", "1");
  outflank("book", "comment", book, "f5d6c3", "<b>Tiger</b>");
  await user.reload(page);
  await shows(page, "#drill-progress", "2 of 2 due");
  await play(page, "f5");
  await shows(page, "#status", "f5 is right. White plays d6.");
  await play(page, "c5");
  await shows(page, "#board [data-square=c5] .note.wrong", "✕");
  await play(page, "c3");
  await shows(page, "#status", "<b>Tiger</b>");
  await shows(page, "#drill-progress", "1 of 2 due, 1 missed");
  await click(page, "Next");
  await play(page, "f5");
  await play(page, "c3");
  await shows(page, "#drill-progress", "2 of 2 known");
});
