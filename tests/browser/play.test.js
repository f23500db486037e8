// Games in the Play view, by mouse and by keyboard.

import assert from "node:assert/strict";
import test from "node:test";
import { BEFORE_PASS, clickMoves, moves, press, seat, shows, squares, suite, WIPE_OUT } from "./harness.js";

const { visit } = await suite();

/**
 * @param {import("playwright-core").Page} page
 * @param {Record<string, string>} fields
 * @param {string[]} choices
 */
async function newGame(page, fields, ...choices) {
  await press(page, "New game");
  for (const choice of choices) await page.getByLabel(choice, { exact: true }).check();
  for (const [name, value] of Object.entries(fields)) await page.fill(`[name=${name}]`, value);
  await Promise.all([page.waitForResponse("**/api/replay"), press(page, "Start")]);
}

test("a whole game against the computer, by clicks", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Outflank level 1");
  const next = page.locator(".legal").or(page.getByText("Game over")).first();
  while ((await next.getAttribute("id")) !== "status") {
    const before = await squares(page);
    await next.click();
    assert.notEqual(await squares(page), before);
  }
  const board = await squares(page);
  const [black, white] = ["X", "O"].map((disc) => board.split(disc).length - 1);
  assert.deepEqual(await page.locator(".count").allTextContents(), [String(black), String(white)]);
  await shows(page, "#status", black === white ? "Drawn" : black > white ? "Black wins" : "White wins");
});

test("a pass is announced, and undone with the move that forced it", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await clickMoves(page, BEFORE_PASS);
  await shows(page, "#status", "Black has no move and passes. White to move.");
  await page.getByLabel("e3, empty, legal move").waitFor();
  assert.equal(await page.locator(".legal").count(), 2);
  await page.getByLabel("c1, white, last move").waitFor();
  await press(page, "Undo");
  assert.equal(await moves(page), "d3 c3 b3 b2 f5 a3 a1");
});

test("a game by keyboard alone", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await page.locator("#keys").focus();
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  for (const square of WIPE_OUT.slice(2).match(/../g) ?? []) {
    await page.locator(`.legal[data-square=${square}]`).waitFor();
    await page.keyboard.type(square);
  }
  await shows(page, "#status", "Game over. Black wins 64–0.");
  await page.keyboard.press("u");
  await page.keyboard.press("t");
  await shows(page, "#status", /Try [a-h]\d/);
  await shows(page, ".legal .best", "Hint");
});

test("two computers pause, step and finish a 6x6 game from a balanced opening", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await newGame(page, { minutes: "5" }, "6×6", "Random, balanced");
  await page.locator("[data-mark=given]").nth(5).waitFor();
  await press(page, "Pause");
  await seat(page, "random", "minimax");
  const before = await page.locator(".move").count();
  await press(page, "Step");
  await page.locator(".move").nth(before).waitFor();
  await shows(page, "#status", "Paused");
  await press(page, "Resume");
  await shows(page, "#status", "Game over");
  assert.equal((await squares(page)).length, 36);
});

test("a clock runs out on a 10x10 board", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await newGame(page, { minutes: "0.005", increment: "60" }, "10×10");
  await page.locator("[data-square=j10]").waitFor();
  await clickMoves(page, "g6");
  await shows(page, "#status", "Game over. Black wins on time.");
  assert.deepEqual(await page.locator(".clock").allTextContents(), ["1:00", "0:00.0"]);
  assert.equal(await page.locator(".legal").count(), 0);
});

test("a reload keeps the game, and a second tab has its own", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await clickMoves(page, "f5d6");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await seat(other, "Human", "Human");
  await clickMoves(other, "c4");
  await page.reload();
  await clickMoves(page, "c3");
  assert.deepEqual([await moves(page), await moves(other)], ["f5 d6 c3", "c4"]);
});

test("a game that a new one replaced can be brought back", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await clickMoves(page, "f5d6");
  await newGame(page, {});
  await press(page, "Bring it back");
  assert.equal(await moves(page), "f5 d6");
});
