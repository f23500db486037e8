// Games in and out, and a tournament watched as it runs.

import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { BEFORE_PASS, clickMoves, moves, paste, press, shows, squares, suite, WIPE_OUT } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "outflank-"));
after(() => rmSync(folder, { recursive: true }));
const { visit } = await suite("--watch", folder);

const MARKUP = "<img src=x onerror=alert(1)>";

test("a game with a pass survives saving and opening in each format", async (t) => {
  const page = await visit(t);
  await paste(page, `${BEFORE_PASS}e3`);
  await shows(page, ".move", "pass");
  for (const format of ["transcript", "ggf", "sgf", "pgn"]) {
    await press(page, "Save");
    await page.selectOption("#format", format);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    await paste(page, "f5f6");
    await shows(page, ".move", "f6");
    const buffer = readFileSync(await download.path());
    await page.setInputFiles("#file", { name: download.suggestedFilename(), mimeType: "text/plain", buffer });
    await shows(page, ".move", "pass");
    assert.equal(await moves(page), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3", format);
  }
});

test("a position is saved and pasted back", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6c3");
  await shows(page, ".move", "c3");
  const board = await squares(page);
  await press(page, "Save");
  await page.selectOption("#extent", "position");
  await page.selectOption("#format", "obf");
  await page.locator("#download:enabled").waitFor();
  const text = await page.inputValue("#saved");
  assert.ok(text.startsWith(`${board} O`), text);
  await press(page, "Close");
  await paste(page, text);
  await page.locator("#moves:empty").waitFor();
  assert.equal(await squares(page), board);
});

test("a bad paste names its fault and loses nothing", async (t) => {
  const page = await visit(t);
  await press(page, "Analyse");
  await clickMoves(page, "c4");
  await paste(page, "f5 d6 a1");
  await shows(page, "#paste-error", "a1 flips nothing");
  assert.equal(await page.inputValue("#pasted"), "f5 d6 a1");
  assert.equal(await moves(page), "c4");
});

test("a dropped file of several games is listed, with names shown as text", async (t) => {
  const page = await visit(t);
  const pgn = `[Black "${MARKUP}"]\n[White "Zoë"]\n\n1. f5 d6\n\n[Black "b"]\n[White "w"]\n\n1. c4 e3\n`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "two.pgn"));
    return data;
  }, pgn);
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "#side-X .name", MARKUP);
  await shows(page, "#games button", `${MARKUP} – Zoë`);
  assert.equal(await page.locator("main img").count(), 0);
  await page.locator("#games button", { hasText: "b – w" }).click();
  await shows(page, ".move", "e3");
});

test("a running tournament's games appear as they finish", async (t) => {
  const game = { black: "new", white: "old", black_discs: 64, white_discs: 0 };
  const first = { ...game, game: 1, moves: WIPE_OUT, termination: "normal" };
  const plies = [{ ms: 12, score: 1.5, depth: 7 }];
  const second = { ...game, game: 2, moves: "f5d6c3", termination: "crash", reason: "old exited", opening: 2, plies };
  const write = (/** @type {string} */ text) => appendFileSync(join(folder, "games.jsonl"), text);

  const page = await visit(t);
  await shows(page, "#source-state", "0 games");
  write(`${JSON.stringify(first)}\n${JSON.stringify(second).slice(0, 30)}`);
  await shows(page, "#status", "Black wins 64–0");
  await page.keyboard.press("ArrowLeft");
  await page.getByLabel("f5, white, last move").waitFor();
  await page.check("#follow");
  write(`${JSON.stringify(second).slice(30)}\n`);
  await shows(page, "#status", "Black wins by forfeit");
  await shows(page, "#watch-move", "old exited");
  await page.fill("#filter", "forfeit");
  await shows(page, "#source-state", "1 of 2 games");
});
