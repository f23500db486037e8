// A tournament watched as it runs.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import * as user from "./harness.js";
import { press, shows } from "./harness.js";
import { tournament } from "./tournament.js";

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

test("a folder is watched before it exists, move by move, and then by its referee's standings", async (t) => {
  const event = tournament();
  const page = await visit(t, await serve(t, { flags: ["--watch", event.results] }));
  await shows(page, "#live-state", "No standings yet");
  const engines = { "<b>ada": "--seed 1", bob: "--seed 2", cheat: "--fault illegal" };
  const referee = event.start(engines, "--games", "2", "--tournament", "gauntlet", "--report");
  t.after(referee.stop);
  await shows(page, "#live-state", "Live: 0 of 4 games");
  await shows(page, ".entrant.thinking", /<b>ada9:5\d/);
  await shows(page, ".entrant:not(.thinking)", "bob10:00");
  event.allow(1);
  await shows(page, ".entrant:not(.thinking)", "<b>ada+1.5");
  assert.equal((await page.$$(".live-boards [data-disc=X], .live-boards [data-disc=O]")).length, 13);

  event.allow(60);
  await user.clickText(page, "#watch-panel .rows button", "bob");
  const picked = await user.moves(page);
  event.allow(200);
  await referee.ended;
  assert.equal(await user.moves(page), picked);

  await press(page, "Watch");
  await shows(page, "#live-state", "Finished after 4 games");
  await shows(page, "#live-forfeits p", "illegal Game 4: cheat played d4");
  await shows(page, "#live-crosstable td", "0/2");
  const rows = readFileSync(join(event.results, "standings.csv"), "utf8").trim().split("\n").slice(1);
  const column = (/** @type {number} */ index) => rows.map((row) => row.split(",")[index]);
  assert.deepEqual(await user.texts(page, "#live-table td:nth-child(2)"), column(1));
  assert.deepEqual(await user.texts(page, "#live-table td:nth-child(3)"), column(6));
  assert.deepEqual(await page.$$(".live-boards figure"), []);
});

test("a test's path is drawn, and a referee that stops is seen to", async (t) => {
  const event = tournament();
  const page = await visit(t, await serve(t, { flags: ["--watch", event.results] }));
  const referee = event.start({ new: "--seed 1", old: "--seed 2" }, "--sprt", "discs0=0", "discs1=1");
  t.after(referee.stop);
  event.allow(220);
  await shows(page, "#live-charts figcaption", "SPRT, by games played");
  await shows(page, "#live-findings p", "SPRT [0, 1] discs: LLR");
  referee.stop();
  await shows(page, "#live-state", "Stopped");
});

test("on a phone the report shows the points, finds one engine's games and brings a game into view", async (t) => {
  const event = tournament();
  const names = ["group 1", "group 11", "1", "a team whose name goes on and on and on"];
  event.allow(2000);
  await event.start(Object.fromEntries(names.map((name, seed) => [name, `--seed ${seed}`])), "--games", "4", "--report")
    .ended;
  const browser = await user.startBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 360, height: 640 });
  await page.goto(pathToFileURL(join(event.results, "report.html")).href);
  assert.ok(await (await shows(page, "th", "Points")).isIntersectingViewport({ threshold: 0.95 }));
  for (const name of names) {
    await user.fill(page, "#filter", name.toUpperCase());
    await shows(page, "#range", "1 to 12 of 12");
    const rows = await page.$$eval("#list button", (all) =>
      all.map((row) => [...row.children].map((cell) => cell.textContent)),
    );
    assert.ok(rows.every(([, black, , white]) => black === name || white === name));
  }
  await user.fill(page, "#filter", "");
  await page.click("#standings button");
  await shows(page, "#range", "1 to 12 of 12");
  await page.click("#list button");
  assert.ok(await (await page.waitForSelector("#board"))?.isIntersectingViewport({ threshold: 0.95 }));
});
