// Nothing is lost: not to another game, a reload, a closed tab, a restart, a second tab or a second program.

import assert from "node:assert/strict";
import test from "node:test";
import * as user from "./harness.js";
import { clickMoves, clickText, fieldValue, moves, newGame, paste, press, seat, shows, texts } from "./harness.js";

const { serve, visit } = await user.suite();

test("every game that leaves the board is among the recent ones, once", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await seat(page, "Human", "Human");
  await clickMoves(page, "f5d6");
  await newGame(page, {});
  for (const game of ["c4e3", "d3c5", "c4e3"]) await paste(page, game);
  await page.close();
  await server.stop();

  const later = await visit(t, await serve(t, { data: server.data }));
  assert.equal(await moves(later), "c4 e3");
  await press(later, "Games");
  await shows(later, "#games .extent", "3 games");
  assert.deepEqual(await texts(later, "#games button span"), ["d3c5", "c4e3", "Human – Human"]);
  await clickText(later, "#games button", "Human – Human");
  await press(later, "Undo");
  assert.equal(await moves(later), "f5");
});

test("a game's side lines come back with it, after the editor has replaced it", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6");
  await clickMoves(page, "c3");
  await press(page, "Edit board");
  await page.click("[data-square=a1]");
  await press(page, "Done");
  assert.equal(await moves(page), "");
  await press(page, "Games");
  await clickText(page, "#games button span", /^f5d6$/);
  assert.equal(await moves(page), "f5 d6 (c3)");
});

test("a game that is opened again after it was edited is kept once as each", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6");
  await clickMoves(page, "c3");
  for (const game of ["f5d6", "f5d6", "f5d6"]) await paste(page, game);
  await press(page, "Games");
  await shows(page, "#games .extent", /^2 games/);
});

test("the settings outlast the program", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await newGame(page, { size: "6", color: "O", opponent: "Human", minutes: "3", increment: "2" });
  await press(page, "Analyse");
  await user.keys(page, "l");
  await user.saved(page, "sgf");
  await server.stop();

  const later = await visit(t, await serve(t, { data: server.data }));
  await shows(later, "#verdict", "Engine off");
  await press(later, "Play");
  await press(later, "New game");
  const form = await later.$eval("#new-dialog form", (form) => [...new FormData(form).values()].join());
  assert.equal(form, "O,Human,6,usual,3,2,1");
  await press(later, "Cancel");
  await press(later, "Save");
  assert.equal(await fieldValue(later, "#format"), "sgf");
});

test("a reload keeps the game, and a second tab has its own", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await seat(page, "Human", "Human");
  await clickMoves(page, "f5d6");
  const other = await visit(t, server);
  await seat(other, "Human", "Human");
  await clickMoves(other, "c4");
  await page.bringToFront();
  await user.reload(page);
  await clickMoves(page, "c3");
  assert.deepEqual([await moves(page), await moves(other)], ["f5 d6 c3", "c4"]);
});

test("two programs that change one game both keep their work", async (t) => {
  const server = await serve(t);
  const first = await visit(t, server);
  await seat(first, "Human", "Human");
  await clickMoves(first, "f5");
  const second = await visit(t, await serve(t, { data: server.data }));
  await clickMoves(second, "d6");
  await first.bringToFront();
  await clickMoves(first, "f6e6");
  for (const page of [second, first]) {
    await page.bringToFront();
    await user.reload(page);
  }
  assert.deepEqual([await moves(first), await moves(second)], ["f5 f6 e6", "f5 d6"]);
  await press(first, "Games");
  await shows(first, "#games .extent", "2 games");
});

test("a lost server is reported, and the game goes on when it returns", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await paste(page, "f5d6");
  await page.waitForSelector(".note.best");
  await clickMoves(page, "c5");
  await server.stop();
  await shows(page, "#offline", "not answering");
  await server.again();
  await page.waitForSelector("#offline[hidden]");
  await clickMoves(page, "f4");
  await page.waitForSelector("[data-square=e3] .note:not(:empty)");
  assert.equal(await moves(page), "f5 d6 (c5 f4)");
});
