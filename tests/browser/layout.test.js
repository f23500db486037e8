// Every view and dialog at three widths, with long names, clocks and deep side lines. SHOTS=DIR keeps a picture of
// each, light and dark, in Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import * as user from "./harness.js";
import { keys, press, shows } from "./harness.js";

/** @import { Page } from "puppeteer-core" */

const { serve, visit } = await user.suite();

const NAMES = ["Maximiliana Featherstonehaugh-Cholmondeley", "Outflank_nightly_2027-01-02_avx512_16_threads"];
const GGF_MOVES = user.CLUB_GAME.slice(0, 100).replace(/(..)(..)/g, "B[$1/1.5/12]W[$2/-2.5/9]");
const GAME = `(;GM[Othello]PB[${NAMES[0]}]PW[${NAMES[1]}]TI[120:00]TY[8]BO[8 ${"-".repeat(27)}O*------*O${"-".repeat(27)} *]${GGF_MOVES};)`;

const EVENT = "Championnat du monde des équipes, deuxième division, ronde 11";
const DATABASE = user.databaseOf(
  ["f5 d6 c3 d3 c4 f4", "f5 d6 c5 f4 e3 c6", "f5 f6 e6 f4 c3", "f5 f4 e3 f6"].flatMap((moves, index) =>
    ["40-24", "32-32", "10-54", "9-55"]
      .slice(index)
      .flatMap((result, year) =>
        [NAMES, NAMES.toReversed()].map((names) => [...names, EVENT, 2020 + year, result, moves]),
      ),
  ),
);

/** Runs in the page: whatever sticks out sideways, from the window or from its own box. */
function spills() {
  const width = document.documentElement.clientWidth;
  const parts = [
    ...document.querySelectorAll("html, #board, .card, .side, button, select, label, dialog, .rows, .scroller, #moves"),
  ];
  return parts
    .filter((part) => part.checkVisibility())
    .filter(
      (part) =>
        part.getBoundingClientRect().right > width + 1 ||
        (!part.matches("select") && part.scrollWidth > part.clientWidth + 1),
    )
    .map((part) => part.outerHTML.slice(0, 90));
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function check(page, name) {
  assert.deepEqual(await page.evaluate(spills), [], name);
  if (!process.env.SHOTS) return;
  for (const value of ["light", "dark"]) {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    await page.screenshot({ path: `${process.env.SHOTS}/${name}-${value}.png`, fullPage: true });
  }
}

test("nothing sticks out on a phone that is held sideways", async (t) => {
  const page = await visit(t);
  await page.setViewport({ width: 800, height: 360 });
  await user.paste(page, GAME);
  await check(page, "800-analyse");
});

for (const [width, height] of [
  [320, 568],
  [390, 750],
  [1280, 800],
]) {
  test(`nothing sticks out at ${width} px`, async (t) => {
    const page = await visit(t);
    await page.setViewport({ width, height });
    await user.paste(page, user.WIPE_OUT);
    await check(page, `${width}-ending`);
    await press(page, "Play");
    await user.newGame(page, { size: "10", minutes: "100" });
    await press(page, "Analyse");
    await page.waitForSelector(".note.best");
    await check(page, `${width}-large`);
    await user.paste(page, GAME);
    await user.clickText(page, ".move", /^20/);
    for (let depth = 0; depth < 7; depth++) {
      await (await page.$$(".legal"))[0].click();
      await keys(page, "ArrowLeft");
      await (await page.$$(".legal")).at(-1)?.click();
      await user.settled(page);
    }
    await check(page, `${width}-analyse`);

    await press(page, "Review");
    await page.select("#effort", "quick");
    await shows(page, "#review-state", "Review complete");
    await user.clickText(page, "#losses button", /\d/);
    await page.evaluate(() => scrollTo(0, 0));
    const sentence = await (await shows(page, "#status", "was best")).boundingBox();
    assert.ok(sentence && sentence.y + sentence.height <= height, "the sentence is on the screen with the board");
    await check(page, `${width}-review`);

    await press(page, "Retry the mistakes");
    await user.clickText(page, "#drill-add-O", /\d/);
    await shows(page, "#drill-title", NAMES[0]);
    await check(page, `${width}-drills`);

    for (const view of ["Games", "Watch", "Analyse", "Edit board", "Play"]) {
      await press(page, view);
      if (view === "Games") await shows(page, "#games button", NAMES[0]);
      if (view !== "Analyse") await check(page, `${width}-${view.split(" ")[0].toLowerCase()}`);
    }
    for (const [key, name] of Object.entries({ n: "new", v: "paste", s: "save", "?": "keys" })) {
      await keys(page, /** @type {"n"} */ (key));
      await page.waitForSelector(`#${name}-dialog[open]`);
      await check(page, `${width}-${name}`);
      await keys(page, "Escape");
    }
  });

  test(`nothing for study sticks out at ${width} px`, async (t) => {
    const bare = await visit(t);
    await bare.setViewport({ width, height });
    for (const [name, advice] of Object.entries({ Explorer: "#no-games", Book: "#no-book" })) {
      await user.pane(bare, name);
      await shows(bare, advice, "outflank");
      await check(bare, `${width}-no-${name.toLowerCase()}`);
    }
    await bare.close();

    const book = join(user.newFolder(), "preparation_for_the_world_championship_2027.book");
    user.outflank("book", "add", book, '[Event "?"]\n\n1. f5 d6 (1... f6) (1... f4) 2. c3 *', "--depth", "2");
    const page = await visit(t, await serve(t, { flags: ["--db", DATABASE, "--book", book] }));
    await page.setViewport({ width, height });
    await user.pane(page, "Book");
    await user.clickMoves(page, "f5");
    await (await page.waitForSelector('[aria-label^="Keep d6"]'))?.click();
    await page.waitForSelector(".star[aria-pressed=true]");
    await page.click('[aria-label^="Remove f4"]');
    await shows(page, "#bring-back", "f4");
    await check(page, `${width}-book`);
    await user.pane(page, "Explorer");
    await press(page, "Filter");
    await page.type("#filter-dialog [name=player]", "max");
    await shows(page, ".suggestions button", NAMES[0]);
    await check(page, `${width}-filter`);
    await user.clickText(page, ".suggestions button", NAMES[0]);
    await press(page, "Apply");
    await shows(page, "#explorer-filter", NAMES[0]);
    await check(page, `${width}-explorer`);
    await press(page, "Player");
    await shows(page, ".departures button", /./);
    await check(page, `${width}-player`);
    await user.paste(page, GAME);
    await press(page, "Save");
    await page.select("#format", "svg");
    await page.waitForSelector("#diagram:not([hidden])");
    await check(page, `${width}-diagram`);
  });
}
