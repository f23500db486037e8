// Games in and out, and the list of a file's games.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as user from "./harness.js";
import { clickMoves, keys, moves, paste, press, saved, shows, squares, texts } from "./harness.js";

const { visit } = await user.suite();

const MARKUP = "<img src=x onerror=alert(1)>";

/** @type {(page: import("puppeteer-core").Page, name: string, text: string) => Promise<void>} */
async function open(page, name, text) {
  const path = join(user.newFolder(), name);
  writeFileSync(path, text);
  await (await page.$("input#file"))?.uploadFile(path);
}

test("a format keeps side lines, or Save says that it does not", async (t) => {
  const page = await visit(t);
  await paste(page, `${user.BEFORE_PASS}e3`);
  await keys(page, "l", "Home");
  await clickMoves(page, "c4");
  const whole = await moves(page);
  const formats = ["transcript", "ggf", "sgf", "pgn"];
  const files = [];
  for (const format of formats) files.push(await saved(page, format));
  assert.equal((await saved(page, "transcript", "line")).text, "c4\n");
  for (const [index, { text, leftOut }] of files.entries()) {
    await paste(page, "f5f6");
    await open(page, `game.${formats[index]}`, text);
    await shows(page, ".move", "pass");
    assert.equal(leftOut.includes("leaves out variations"), index < 2);
    assert.equal(await moves(page), index < 2 ? whole.replace(" (c4)", "") : whole);
  }
});

test("a timed game is downloaded, and reopens with its clocks", async (t) => {
  const page = await visit(t);
  await user.newGame(page, { opponent: "Human", minutes: "5", increment: "30" });
  await clickMoves(page, "f5d6");
  await keys(page, "ArrowLeft");
  const clocks = await texts(page, ".clock");
  await press(page, "Save");
  const caught = await page.evaluateHandle(() => {
    const caught = { name: "", blob: new Blob() };
    URL.createObjectURL = (blob) => String(Object.assign(caught, { blob }));
    HTMLAnchorElement.prototype.click = function () {
      caught.name = this.download;
    };
    return caught;
  });
  await press(page, "Download");
  const [name, text] = await caught.evaluate(async ({ name, blob }) => [name, await blob.text()]);
  assert.equal(name, "game.pgn");
  await paste(page, "c4");
  await open(page, name, text);
  await shows(page, ".move", "d6");
  await keys(page, "ArrowLeft");
  assert.deepEqual([await texts(page, ".clock"), clocks[0]], [clocks, "5:30"]);
});

test("Save keeps a review's scores, marks and better lines, unless it is told not to", async (t) => {
  const page = await visit(t);
  await press(page, "Review");
  await page.select("#effort", "quick");
  await paste(page, user.CLUB_GAME);
  await shows(page, "#review-state", "Review complete");
  await shows(page, "#review-opening", /\w/);
  const marks = () => page.$$eval("#moves > .move", (all) => all.map((move) => move.getAttribute("data-mark")));
  const [plain, marked] = [await moves(page), await marks()];
  const files = [await saved(page, "pgn"), await saved(page, "sgf")];
  assert.match((await saved(page, "transcript")).leftOut, /variations, comments, marks, scores/);
  await press(page, "Save");
  await page.click("#with-review");
  await press(page, "Close");
  assert.doesNotMatch((await saved(page, "pgn")).text, /[({$]/);
  assert.equal(await moves(page), plain, "the game on the board is as it was");

  for (const { text } of files) {
    const other = await visit(t);
    await paste(other, text);
    await user.clickText(other, "#moves > [data-mark=blunder]", /./);
    await shows(other, "#comment", /Loses .*\d+.*; \w+ was best/);
    await other.waitForSelector("[aria-current=true] + .variation .move + .move");
    const kept = await other.$$eval("#moves > .move", (all) => all.map((move) => move.getAttribute("data-mark")));
    assert.deepEqual(kept, marked);
    await press(other, "Games");
    await shows(other, "#status", /score [+−]?\d/);
  }
});

test("a game is saved as a numbered diagram, and a position as a picture", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6c3d3c4f4c5b3c2e3d2");
  await keys(page, "ArrowLeft");
  const numbers = async (/** @type {string} */ extent) => {
    const { text } = await saved(page, "svg", extent);
    assert.ok(await page.$eval("img#diagram", (image) => image.decode().then(() => image.naturalWidth > 0)));
    return [10, 11].filter((number) => text.includes(`>${number}</text>`));
  };
  assert.deepEqual([await numbers("game"), await numbers("line"), await numbers("position")], [[10, 11], [10], []]);
});

test("a position is saved and pasted back", async (t) => {
  const page = await visit(t);
  await paste(page, "f5d6c3");
  const board = await squares(page);
  const { text } = await saved(page, "obf", "position");
  assert.ok(text.startsWith(`${board} O`), text);
  await paste(page, text);
  assert.deepEqual([await squares(page), await moves(page)], [board, ""]);
});

test("a bad paste names its fault and loses nothing", async (t) => {
  const page = await visit(t);
  await press(page, "Analyse");
  await clickMoves(page, "c4");
  await paste(page, "f5 d6 a1");
  await shows(page, "#paste-error", "a1 flips nothing");
  assert.deepEqual([await user.fieldValue(page, "#pasted"), await moves(page)], ["f5 d6 a1", "c4"]);
});

test("a dropped file of several games is listed, with names shown as text", async (t) => {
  const page = await visit(t);
  const pgn = `[Black "${MARKUP}"]\n[White "Zoë"]\n\n1. f5 d6\n\n[Black "b"]\n[White "w"]\n\n1. c4 e3\n`;
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "two.pgn"));
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  }, pgn);
  await shows(page, "#side-X .name", MARKUP);
  await shows(page, "#games button", `${MARKUP} – Zoë`);
  assert.equal(await page.$("main img"), null);
  await user.clickText(page, "#games button", "b – w");
  await shows(page, "#games [aria-current=true]", "b – w");
  assert.equal(await moves(page), "c4 e3");
});

test("a long list reaches its last game, and is searched by phrase and without accents", async (t) => {
  const page = await visit(t);
  const game = (/** @type {number} */ index) =>
    `[Event "Group ${index % 25}, round 2"]\n[Date "2022.02.02"]\n[Black "${index ? "Ann" : "Suède Søren"}"]\n[White "W${index}"]\n\n1. f5\n`;
  await open(page, "many.pgn", Array.from({ length: 500 }, (_, index) => game(index)).join("\n"));
  await shows(page, "#games .extent", /^500 games/);
  const rowsInSight = await page.$eval("#games .rows", (list) => list.clientHeight / list.children[0].clientHeight);
  assert.ok(rowsInSight > 7, `${rowsInSight} rows`);
  await page.waitForFunction(() => {
    const list = /** @type {Element} */ (document.querySelector("#games .rows"));
    list.scrollTop = list.scrollHeight;
    return list.lastElementChild?.textContent.includes("W499");
  });
  for (const [query, count] of Object.entries({
    "Group 2": 20,
    suede: 1,
    "soren SUÈDE": 1,
    "ann group 2": 20,
    417: 1,
  })) {
    await user.fill(page, "#games input", query);
    assert.deepEqual(await texts(page, "#games .extent"), [`${count} of 500 games`], query);
  }
});
