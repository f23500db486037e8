// Live analysis, side lines, the editor and the review.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { clickMoves, moves, paste, press, shows, squares, startServer, suite, WIPE_OUT } from "./harness.js";

const { server, visit } = await suite();

/** Black wins by 32 with g7. */
const ENDGAME = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

test("every legal move gets a score, and a proof is marked as one", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6c3d3c4");
  await page.locator("[data-square=b3] .note:not(:empty)").waitFor();
  await page.locator(".legal").first().waitFor();
  assert.equal(await page.locator(".note:not(:empty)").count(), await page.locator(".legal").count());
  assert.equal(await page.locator(".note.exact").count(), 0);
  await paste(page, ENDGAME);
  await page.getByLabel("g7, empty, legal move, +32, proven, best").waitFor();
  await shows(page, "#verdict", "Black wins by 32");
  await shows(page, "#lines button", /^\+32g7/);
});

test("another line can be tried without losing the game", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6c3d3");
  await shows(page, ".move", "d3");
  const end = await squares(page);
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  await clickMoves(page, "f6e6");
  assert.equal(await moves(page), "f5 d6 f6 e6 c3 d3");
  for (const key of ["ArrowUp", "End"]) await page.keyboard.press(key);
  assert.equal(await squares(page), end);
  await page.keyboard.press("ArrowDown");
  await press(page, "Make main");
  assert.equal(await moves(page), "f5 f6 d6 c3 d3 e6");
  await press(page, "Delete move");
  assert.equal(await moves(page), "f5 d6 c3 d3");
});

test("a move tried after a resignation is not part of the game", async (t) => {
  const page = await visit(t);
  await paste(page, "(;GM[2]SZ[8]RE[B+R];B[f5];W[d6])");
  await shows(page, "#status", "Black wins by resignation");
  await clickMoves(page, "c3");
  await shows(page, ".variation", "c3");
  for (const key of ["Home", "End"]) await page.keyboard.press(key);
  await shows(page, "#status", "Black wins by resignation");
});

test("the editor sets up a position, and refuses an impossible one", async (t) => {
  const page = await visit(t);
  await press(page, "Analyse");
  await press(page, "Edit board");
  await page.click("[data-square=e4]");
  await press(page, "Done");
  await shows(page, "#toast", "the centre square e4 is empty");
  await page.click("[data-square=e4]");
  await page.click("[data-square=a1]");
  await page.check("[name=turn][value=O]");
  await press(page, "Done");
  await shows(page, "#status", "White to move");
  assert.equal(await squares(page), `X${"-".repeat(26)}OX------XO${"-".repeat(27)}`);
});

test("a review finds the losing move, and a click goes to it", async (t) => {
  const page = await visit(t);
  await press(page, "Review");
  await page.selectOption("#effort", "quick");
  await paste(page, WIPE_OUT);
  await shows(page, "#review-state", "Review complete");
  await shows(page, "#losses h3", /White lost [1-9]\d/);
  await page.locator('.graph .blunder[title^="8. f5"]').click();
  await shows(page, ".move[aria-current=true][data-mark=blunder]", "f5");
  await shows(page, "#review-move", /8\. f5 loses .* was best/);
});

test("a closed tab stops its search", async (t) => {
  const cpuTicks = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  const page = await visit(t);
  await press(page, "Analyse");
  await page.locator(".note.best").first().waitFor();
  await page.close();
  for (let tries = 0; tries < 40; tries++) {
    const before = cpuTicks();
    await sleep(500);
    if (cpuTicks() === before) return;
  }
  assert.fail("the server is still busy");
});

test("a lost server is reported, and the game goes on when it returns", async (t) => {
  const first = await startServer("--threads", "1");
  t.after(first.stop);
  const page = await visit(t, {}, first.url);
  await paste(page, "f5d6");
  await page.locator(".note.best").first().waitFor();
  await first.stop();
  await shows(page, "#offline", "not answering");
  t.after((await startServer("--threads", "1", "--port", new URL(first.url).port)).stop);
  await page.locator("#offline").waitFor({ state: "hidden" });
  await clickMoves(page, "c3");
  await page.locator("[data-square=d3] .note:not(:empty)").waitFor();
});

test("no view is wider than a phone", async (t) => {
  const page = await visit(t, { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
  await paste(page, WIPE_OUT);
  await shows(page, ".move", "c5");
  for (const view of ["Play", "Review", "Watch", "Analyse", "Edit board"]) {
    await press(page, view);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
  }
});
