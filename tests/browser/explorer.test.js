// The database of games: the explorer, its filter and a player's page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as user from "./harness.js";
import { clickMoves, clickText, keys, moves, pane, paste, press, shows, squares, texts } from "./harness.js";

/** @import { Page } from "puppeteer-core" */

const { serve, visit } = await user.suite();

/** The first three reach the Tiger, each turned another way. In the last two White plays the same weak 2. f4. */
const GAMES = [
  ["Suède Søren", "Ann Lee", "Paris Open", 2019, "40-24", "f5 d6 c3 d3 c4 f4"],
  ["Ann Lee", "Suède Søren", "Cambridge", 2021, "20-44", "c4 e3 f6 e6 f5 c5"],
  ["Suède Søren", "<b>Bob</b>", "Paris Open", 2023, "32-32", "d3 c5 f6 f5 e6 e3"],
  ["Ann Lee", "Suède Søren", "Cambridge", 2024, "50-14", "f5 f4 e3 f6"],
  ["<b>Bob</b>", "Suède Søren", "Cambridge", 2024, "44-20", "f5 f4 e3 d6"],
];

/** @param {import("node:test").TestContext} t */
async function explore(t, games = GAMES) {
  const page = await visit(t, await serve(t, { flags: ["--db", user.databaseOf(games)] }));
  await pane(page, "Explorer");
  await shows(page, "#explorer-extent", `${games.length} games`);
  return page;
}

/** Each move, with its games and their results. @param {Page} page */
async function rows(page) {
  await page.waitForSelector("#explored[aria-busy=false]");
  return page.$$eval("#continuations button", (rows) =>
    rows.map(({ children: [move, games, bar] }) => {
      return `${move.textContent} ${games.textContent}: ${bar.ariaLabel?.match(/\d+/g)?.join("-")}`;
    }),
  );
}

/** @type {(page: Page, games: string, filter: string) => Promise<void>} */
async function counts(page, games, filter) {
  await shows(page, "#explorer-filter", filter);
  assert.deepEqual(await texts(page, "#explorer-extent, #explorer-filter"), [games, filter]);
}

/** @type {(page: Page, fields: Record<string, string>) => Promise<void>} */
async function filter(page, fields) {
  await press(page, "Filter");
  await user.fillIn(page, "#filter-dialog", fields);
  await press(page, "Apply");
}

test("with no database the page says how to get one, and games that it adds are found again", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server);
  await pane(page, "Explorer");
  await shows(page, "#no-games", `outflank db import ${join(server.data, "games.db")}`);
  const path = join(user.newFolder(), "club.pgn");
  writeFileSync(path, `${user.pgnOf(GAMES)}\n[Black "x"]\n\n1. f5 a1\n`);
  for (const report of ["5 games added, 1 left out.", "0 games added, 5 there already, 1 left out."]) {
    await (await page.$("input#games-file"))?.uploadFile(path);
    await shows(page, "#imported", report);
  }
  await shows(page, "#import-problems", "a1 flips nothing");
  await shows(page, "#explorer-extent", "5 games");
  await server.stop();
  await shows(await visit(t, await serve(t, { data: server.data })), "#explorer-extent", "5 games");
});

test("moves are counted however the board is turned, with results, names and the engine's scores", async (t) => {
  const page = await explore(t);
  assert.equal((await rows(page)).length, 1, "the four first moves are one");
  await clickMoves(page, "e6");
  assert.deepEqual(await rows(page), ["f4 3: 1-1-1", "d6 2: 2-0-0"]);
  await shows(page, "#continuations small", "Perpendicular");
  await page.waitForFunction(() => {
    const [listed, onBoard] = ["#continuations .score", "[data-square=f4] .note"].map((it) =>
      document.querySelector(it),
    );
    return listed?.textContent && listed.textContent === onBoard?.textContent;
  });
  for (const move of ["f4", "c3", "c4", "d3"]) await clickText(page, "#continuations b", move);
  assert.deepEqual([await moves(page), await texts(page, "#opening")], ["e6 f4 c3 c4 d3", ["Tiger"]]);
  await paste(page, "f5f6");
  await shows(page, "#explorer-extent", "0 games");
  assert.deepEqual(await rows(page), []);
});

test("a game is one click away, turned to match the board, and the user's own line is kept", async (t) => {
  const page = await explore(t);
  await keys(page, "l");
  for (const time of ["first", "again"]) {
    await paste(page, "e6f4c3");
    await shows(page, "#explorer-extent", "3 games");
    const board = await squares(page);
    await clickText(page, "#reached button", "<b>Bob</b>");
    await shows(page, "#side-O .name", "<b>Bob</b>");
    assert.deepEqual([await squares(page), await moves(page)], [board, "e6 f4 c3 c4 d3 d6"], time);
    await shows(page, "#reached [aria-current=true]", "<b>Bob</b>");
    await keys(page, "ArrowRight");
  }
  await press(page, "Games");
  await shows(page, "#games .extent", "2 games");
  await shows(page, "#games button", "e6f4c3");
});

test("the filter takes a player, a colour, years and an event, and outlasts a reload", async (t) => {
  const page = await explore(t);
  await press(page, "Filter");
  await page.type("#filter-dialog [name=player]", "soren sue");
  await clickText(page, ".suggestions button", "Suède Søren");
  await page.click("#filter-color [value=O]");
  await press(page, "Apply");
  await user.reload(page);
  await counts(page, "3 games", "Suède Søren as White");
  await filter(page, { from: "2022" });
  await counts(page, "2 games", "Suède Søren as White, from 2022");
  await filter(page, { player: "", from: "", to: "2021", event: "paris" });
  await counts(page, "1 game", "until 2021, paris");
  assert.deepEqual(await texts(page, "#reached button span"), ["Suède Søren – Ann Lee"]);
  await press(page, "Filter");
  await press(page, "Clear");
  await shows(page, "#explorer-extent", /^5 games$/);
});

test("a long list of games reaches its last", async (t) => {
  const page = await explore(
    t,
    Array.from({ length: 70 }, (_, index) => [`B${index}`, "W", "Open", 2020 - index, "33-31", "f5 d6"]),
  );
  await press(page, "More games");
  await shows(page, "#reached button", "B69 – W");
  assert.deepEqual([(await page.$$("#reached button")).length, await page.$("#more-games:not([hidden])")], [70, null]);
});

test("a player's page gives each colour's score, openings and lapses, and leads to the board", async (t) => {
  const page = await explore(t);
  await press(page, "Player");
  await page.keyboard.type("SOREN");
  await keys(page, "Enter");
  await shows(page, "#player-extent", "5 games · Suède Søren");
  await shows(page, "#player-sides > :first-child", "2 games: 1 won, 1 drawn, 0 lost, scoring 75%.");
  await shows(page, "#player-sides > :last-child", "3 games: 1 won, 0 drawn, 2 lost, scoring 33%.");
  await shows(page, "#player-sides > :first-child .openings button", "Tiger");
  await user.reload(page);
  await clickText(page, "#player-sides > :last-child .departures button", /^2\. \w+, not \w+, in 2 games/);
  await counts(page, "3 games", "SOREN as White");
  assert.match((await rows(page))[0], / 2: 2-0-0$/);
});
