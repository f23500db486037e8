// Live analysis, side lines, the editor and the review.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as user from "./harness.js";
import { clickMoves, keys, moves, paste, press, shows, squares, texts } from "./harness.js";

/** @import { Page } from "puppeteer-core" */

const { serve, visit } = await user.suite();

/** Black wins by 32 with g7. */
const ENDGAME = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number }[]>} */
const middles = (page, selector) =>
  page.$$eval(selector, (all) =>
    all
      .map((each) => each.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 })),
  );

/** @type {(page: Page, game: string, effort: string) => Promise<void>} */
async function review(page, game, effort) {
  await press(page, "Review");
  await page.select("#effort", effort);
  await paste(page, game);
}

test("every legal move gets a score, mirror images the same one, and a proof is marked", async (t) => {
  const page = await visit(t);
  await press(page, "Analyse");
  await page.waitForSelector(".note.best");
  assert.equal(new Set(await texts(page, ".legal .note")).size, 1);
  await paste(page, "f5d6c3d3c4");
  await page.waitForSelector("[data-square=b3] .note:not(:empty)");
  assert.equal(await page.$(".legal .note:empty, .note.exact"), null);
  await paste(page, ENDGAME);
  await page.waitForSelector('[aria-label="g7, empty, legal move, +32, proven, best"]');
  await shows(page, "#verdict", "Black wins by 32");
  await shows(page, "#lines button", /^\+32g7/);
});

test("an opening is named on the board, in any symmetry, and keeps its name as the game goes on", async (t) => {
  const page = await visit(t);
  await paste(page, "c4e3f6e6f5g6");
  const names = [];
  for (const key of /** @type {const} */ (["ArrowLeft", "ArrowLeft", "Home"])) {
    await keys(page, key);
    names.push(...(await texts(page, "#opening")));
  }
  assert.deepEqual(names, ["Tiger", "Perpendicular", ""]);
});

test("lines are tried, made main and deleted, and each edit is undone and redone", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6c3d3");
  await keys(page, "l");
  await clickMoves(page, "c4");
  await keys(page, "Home", "ArrowRight");
  await clickMoves(page, "f6");
  const states = [await moves(page)];
  for (const edit of ["Make main", "Delete move", "Delete move"]) {
    await press(page, edit);
    states.push(await moves(page));
  }
  assert.deepEqual(states, ["f5 d6 (f6) c3 d3 (c4)", "f5 f6 (d6 c3 d3 c4)", "f5 (d6 c3 d3 c4)", ""]);
  await user.reload(page);
  for (const [key, order] of /** @type {const} */ ([
    ["u", [2, 1, 0]],
    ["r", [1, 2, 3]],
  ])) {
    for (const index of order) {
      await keys(page, key);
      assert.equal(await moves(page), states[index]);
    }
  }
});

test("a result stays with its line, whichever is the main one", async (t) => {
  const page = await visit(t);
  await paste(page, "(;GM[2]SZ[8]RE[B+R];B[f5];W[d6])");
  await clickMoves(page, "c3");
  await shows(page, ".variation", "c3");
  await keys(page, "Home", "End");
  await shows(page, "#status", "Black wins by resignation");
  await keys(page, "ArrowLeft");
  await clickMoves(page, "f6");
  await press(page, "Make main");
  assert.doesNotMatch((await user.saved(page, "pgn")).text, /Result "\*"/);
  await user.reload(page);
  await keys(page, "ArrowDown");
  await shows(page, "#status", "Black wins by resignation");
});

test("the editor paints by dragging, keeps its work, and refuses an impossible board", async (t) => {
  const page = await visit(t);
  await paste(page, "f5");
  await keys(page, "Home");
  await press(page, "Edit board");
  const [[a1], [d1]] = [await middles(page, "[data-square=a1]"), await middles(page, "[data-square=d1]")];
  await page.mouse.move(a1.x, a1.y);
  await page.mouse.down();
  await page.mouse.move(d1.x, d1.y);
  await page.mouse.up();
  await page.click("[name=turn][value=O]");
  await page.click("[data-square=e4]");
  await user.reload(page);
  await press(page, "Done");
  await shows(page, "#toast", "the centre square e4 is empty");
  await press(page, "Undo");
  await press(page, "Done");
  await shows(page, "#status", "White to move");
  assert.equal(await squares(page), `XXXX${"-".repeat(23)}OX------XO${"-".repeat(27)}`);
  await press(page, "Games");
  await shows(page, "#games button span", /^f5$/);
});

test("each mark leads to its own move, and the ringed move is played in its place", async (t) => {
  const page = await visit(t);
  await review(page, user.CLUB_GAME, "quick");
  await shows(page, "#review-state", "Review complete");
  const titles = await page.$$eval(".graph i", (dots) => dots.map(({ title }) => title));
  assert.ok(titles.length > 2);
  for (const [index, { x, y }] of (await middles(page, ".graph i")).entries()) {
    await page.mouse.click(x, y);
    await shows(page, "#status", titles[index].replace(" discs", ";"));
    const loss = Number(titles[index].split(" ")[3]);
    await page.waitForSelector(`.move[aria-current=true][data-mark=${loss >= 10 ? "blunder" : "mistake"}]`);
    assert.ok(loss >= 4);
  }
  const [, number, played, best] = (await texts(page, "#status"))[0].match(/(\d+)\. (\w+) .*; (\w+) was/) ?? [];
  await page.click(".square:has(.best)");
  await shows(page, ".variation .move", `${number}${best}`);
  assert.match(await moves(page), new RegExp(`${played} \\(${best}`));
  await user.clickText(page, "#moves > .move", /^1f5/);
  await shows(page, "#status", "1. f5 is best.");
});

test("a ringed square that both sides could play goes to the side that erred", async (t) => {
  const page = await visit(t);
  await review(page, user.CLUB_GAME, "normal");
  await user.clickText(page, "#moves > .move", /^44/);
  await shows(page, "#status", /44\. d8 loses \d+; f8 was best/);
  await page.click("[data-square=f8]");
  await shows(page, ".variation .move:has(.O)", "44f8");
  assert.match((await squares(page)).slice(56), /^...-.O..$/, "d8 is empty again");
});

test("a review is kept through a restart, and is the same whatever came before", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await review(page, user.CLUB_GAME, "quick");
  await shows(page, "#review-state", "Review complete");
  const losses = await texts(page, "#losses");
  await server.stop();
  await server.again();
  await user.reload(page);
  assert.deepEqual(await texts(page, "#review-state, #losses"), ["Review complete", ...losses]);

  const other = await visit(t);
  await paste(other, user.CLUB_GAME.slice(0, 70));
  await other.waitForSelector(".note.best");
  await review(other, user.CLUB_GAME, "quick");
  await shows(other, "#review-state", "Review complete");
  assert.deepEqual(await texts(other, "#losses"), losses);
});

test("a click that outlasts a verdict is not dropped", async (t) => {
  const page = await visit(t);
  await review(page, user.CLUB_GAME, "deep");
  const row = await shows(page, "#losses button", /\d/);
  for (const target of [row, await page.$("#review-graph"), await shows(page, ".move", /^58/)]) {
    await keys(page, "End");
    // The list scrolls to the move in the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await target?.hover();
    await page.mouse.down();
    // A change of effort redraws all that a new verdict does.
    await page.select("#effort", (await user.fieldValue(page, "#effort")) === "deep" ? "quick" : "deep");
    await user.settled(page);
    await shows(page, "#losses > :first-child button", /\d/);
    await shows(page, "#losses > :last-child button", /\d/);
    await page.mouse.up();
    await page.waitForSelector(".move[aria-current=true]:not(:last-child)");
  }
});

test("a closed tab stops its search", async (t) => {
  const server = await serve(t);
  const cpuTicks = () => readFileSync(`/proc/${server.child.pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  const page = await visit(t, server);
  await press(page, "Analyse");
  await page.waitForSelector(".note.best");
  await page.close();
  for (let tries = 0; tries < 40; tries++) {
    const before = cpuTicks();
    await sleep(500);
    if (cpuTicks() === before) return;
  }
  assert.fail("the server is still busy");
});
