// Games in the Play view, by mouse and by keyboard, with and without clocks.

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as user from "./harness.js";
import { clickMoves, keys, moves, newGame, press, seat, shows, squares, texts } from "./harness.js";

const { serve, visit } = await user.suite();

/** Each side's time in seconds. @param {import("puppeteer-core").Page} page */
const clocks = async (page) =>
  (await texts(page, ".clock")).map((face) => face.split(":").reduce((sum, part) => 60 * sum + Number(part), 0));

test("a whole game against the computer, by clicks", async (t) => {
  const page = await visit(t);
  await newGame(page, { size: "6", color: "O", opponent: "Outflank level 1" });
  assert.deepEqual(await texts(page, ".name"), ["Level 1", "Human"]);
  for (;;) {
    const next = await shows(page, ".legal, #status", /^$|Game over/);
    if (await next.evaluate(({ id }) => id === "status")) break;
    await next.click();
    await user.settled(page);
  }
  const board = await squares(page);
  const [black, white] = ["X", "O"].map((disc) => board.split(disc).length - 1);
  assert.deepEqual(await texts(page, ".count"), [String(black), String(white)]);
  await shows(page, "#status", black === white ? "Drawn" : black > white ? "Black wins" : "White wins");
});

test("a pass is announced, and undone with the move that forced it", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await clickMoves(page, user.BEFORE_PASS);
  await shows(page, "#status", "Black has no move and passes. White to move.");
  assert.equal((await page.$$(".legal")).length, 2);
  await page.waitForSelector('[aria-label="c1, white, last move"]');
  await press(page, "Undo");
  assert.equal(await moves(page), "d3 c3 b3 b2 f5 a3 a1");
});

test("a game by keyboard alone, whose early end is explained", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await page.focus("#keys");
  await keys(page, "Tab", "ArrowRight", "ArrowDown", "ArrowDown", "Enter");
  await page.keyboard.type(user.WIPE_OUT.slice(2));
  await shows(page, "#status", "Black wins 64–0. White has no discs left, and the winner gets the 51 empty squares.");
  await keys(page, "u");
  await keys(page, "t");
  await shows(page, "#status", /Try [a-h]\d/);
  await shows(page, ".legal .best", "Hint");
});

test("a square can be typed while a list has the focus, and j10 is not j1", async (t) => {
  const page = await visit(t);
  await seat(page, "Human", "Human");
  await page.focus("#player-O");
  await keys(page, "e", "6");
  assert.deepEqual([await moves(page), await user.fieldValue(page, "#player-O")], ["e6", "Human"]);

  const rows = ["-------XO-", ...Array(3).fill("----------"), "----XO----", "----OX----"];
  const board = `${[...rows, ...Array(3).fill("----------"), rows[0]].join("")} X`;
  await user.paste(page, board);
  await page.keyboard.type("j10");
  await shows(page, ".move", /j10$/);
  await keys(page, "u", "j", "1");
  await shows(page, ".move", /j1$/);
});

test("an illegal click is answered, clear of the board and its status", async (t) => {
  const page = await visit(t);
  for (const width of [1280, 320]) {
    await page.setViewport({ width, height: 568 });
    await page.click("[data-square=a1]");
    const notice = await (await shows(page, "#toast", "a1 flips nothing")).boundingBox();
    const top = await page.$eval("#board", (board) => board.getBoundingClientRect().top);
    assert.ok(notice && notice.y + notice.height <= top);
  }
});

test("two computers pause, step and finish a game from a balanced opening", async (t) => {
  const page = await visit(t);
  await newGame(page, { size: "6", opening: "balanced", opponent: "Human", minutes: "0.25" });
  assert.ok((await page.$$("[data-mark=given]")).length >= 6);
  await press(page, "Pause");
  await seat(page, "random", "minimax");
  assert.deepEqual(await texts(page, ".name"), ["random", "minimax"]);
  const before = (await page.$$(".move")).length;
  await press(page, "Step");
  await page.waitForSelector(`.move:nth-child(${before + 1})`);
  await shows(page, "#status", "Paused");
  await press(page, "Resume");
  await shows(page, "#status", /Game over\. (Drawn|\w+ wins) \d/);
});

test("a flag ends the game, and playing on from an earlier move does not revive it", async (t) => {
  const page = await visit(t);
  await newGame(page, { size: "10", opponent: "Human", minutes: "0.005", increment: "60" });
  await clickMoves(page, "g6");
  await shows(page, "#status", "Game over. Black wins on time.");
  assert.deepEqual([await texts(page, ".clock"), await page.$(".legal")], [["1:00", "0:00.0"], null]);
  await keys(page, "Home");
  await clickMoves(page, "f7");
  assert.deepEqual([await moves(page), await texts(page, ".clock")], ["g6 (f7)", ["1:00", "0:00.0"]]);
  assert.match((await user.saved(page, "sgf")).text, /RE\[B\+T/);
});

test("undo gives a move's time back, and stepping back does not", async (t) => {
  const page = await visit(t);
  await newGame(page, { opponent: "Human", minutes: "10" });
  await clickMoves(page, "f5");
  await press(page, "Pause");
  await press(page, "Resume");
  await shows(page, "#side-O .clock", /9:5[0-7]/);
  await clickMoves(page, "d6");
  await keys(page, "ArrowLeft");
  await clickMoves(page, "f6");
  assert.equal(await moves(page), "f5 d6 (f6)");
  assert.ok((await clocks(page))[1] < 598);
  await keys(page, "p", "u", "u");
  assert.deepEqual([await moves(page), (await clocks(page))[1]], ["f5", 600]);
});

test("the clocks stand still while the program is suspended or stopped", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await newGame(page, { opponent: "Human", minutes: "10" });
  const started = performance.now();
  await clickMoves(page, "f5");
  server.child.kill("SIGSTOP");
  await sleep(2500);
  server.child.kill("SIGCONT");
  await sleep(1100);
  await server.stop();
  await shows(page, "#offline", "not answering");
  const stopped = await clocks(page);
  await sleep(2000);
  assert.deepEqual(await clocks(page), stopped);
  await server.again();
  await page.waitForSelector("#offline[hidden]");
  await press(page, "Pause");
  // However slow the machine, 4.5 s of the time since the move do not count; the face rounds down.
  const [used, passed] = [600 - (await clocks(page))[1], (performance.now() - started) / 1000];
  assert.ok(used > 0 && used < passed - 3, `${used} s of ${passed} s were charged`);
});

test("a refused search pauses the game", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    const real = window.fetch;
    window.fetch = async (url, options) =>
      url === "api/play" ? new Response("busy", { status: 503 }) : real(url, options);
  });
  await clickMoves(page, "f5");
  await shows(page, "#toast", "busy");
  await shows(page, "#status", "Paused, with White to move.");
});
