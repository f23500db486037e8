// A tournament watched as it runs.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as user from "./harness.js";
import { press, shows } from "./harness.js";

const { serve, visit } = await user.suite();

test("a running tournament's games appear as they finish, and leave the user's own alone", async (t) => {
  const game = { black: "new", white: "old", black_discs: 64, white_discs: 0 };
  const first = { ...game, game: 1, moves: user.WIPE_OUT, termination: "normal" };
  const plies = [{ ms: 12, score: 1.5, depth: 7 }];
  const second = { ...game, game: 2, moves: "f5d6c3", termination: "crash", reason: "old exited", opening: 2, plies };
  const folder = user.newFolder();
  const write = (/** @type {string} */ text) => appendFileSync(join(folder, "games.jsonl"), text);

  const page = await visit(t, await serve(t, { flags: ["--watch", folder] }));
  await shows(page, "#watch-panel .extent", "0 games");
  await user.paste(page, "c4e3");
  await press(page, "Watch");
  write(`${JSON.stringify(first)}\n${JSON.stringify(second).slice(0, 30)}`);
  await shows(page, "#watch-panel .rows button", "64–0");
  write(`${JSON.stringify(second).slice(30)}\n`);
  await shows(page, "#watch-panel .extent", "2 games");
  assert.equal(await user.moves(page), "c4 e3");

  await user.clickText(page, "#watch-panel .rows button", "crash");
  await shows(page, "#status", "Black wins by forfeit");
  await shows(page, "#comment", "old exited");
  await shows(page, "#games button", "c4e3");
});
