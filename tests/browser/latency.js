// Measures how soon the page answers a click while the engine analyses: `node latency.js [CLICKS]`.
//
// The times run from the browser's own stamp on the mouse event to the end of the first frame that holds the
// change: the new disc, and a score on every legal move of the new position. With DB=FILE the explorer is open on that
// database, the clicks follow its most played moves through the opening, and its new rows are timed too.

import { setTimeout as sleep } from "node:timers/promises";
import { pane, settled, startBrowser, startServer } from "./harness.js";

/** How long the engine works on each position before the next click. */
const DWELL_MS = 250;
const { DB } = process.env;
const MOVES_A_GAME = DB ? 10 : 40;

/** Runs in the page. @returns {Promise<Record<string, number>>} */
function timeNextClick() {
  const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async (/** @type {() => unknown} */ holds) => {
    let held = false;
    while (!held) {
      requestAnimationFrame(() => {
        held = Boolean(holds());
      });
      await afterPaint();
    }
    return performance.now();
  };
  return new Promise((resolve) => {
    const time = async (/** @type {MouseEvent} */ { target, timeStamp }) => {
      const square = /** @type {Element} */ (target).closest(".square");
      const placed = () => square?.matches(".last");
      const scored = () =>
        placed() && document.querySelector(".legal") && !document.querySelector(".legal .note:empty");
      const explored = () => placed() && !document.querySelector("#explored[aria-busy=true]");
      const ends = await Promise.all([placed, scored, explored].map(until));
      resolve({ drawn: ends[0] - timeStamp, scored: ends[1] - timeStamp, explored: ends[2] - timeStamp });
    };
    addEventListener("click", time, { once: true, capture: true });
  });
}

const clicks = Number(process.argv[2] ?? 80);
const browser = await startBrowser({ animated: true });
const samples = [];
while (samples.length < clicks) {
  const [server, page] = await Promise.all([startServer({ flags: DB ? ["--db", DB] : [] }), browser.newPage()]);
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(server.url);
  await settled(page);
  await pane(page, DB ? "Explorer" : "Lines");
  const game = Math.floor(samples.length / MOVES_A_GAME);
  for (let move = 0; move < MOVES_A_GAME && samples.length < clicks; move++) {
    await sleep(DWELL_MS);
    const usual = DB && (await page.$eval("#continuations b", (move) => move.textContent));
    const legal = await page.$$(usual ? `[data-square=${usual}]` : ".legal");
    const timing = await page.evaluateHandle(`({ done: (${timeNextClick})() })`);
    await legal[(7 * move + 3 * game + 1) % legal.length].click();
    samples.push(await timing.evaluate((/** @type {any} */ { done }) => done));
  }
  await page.close();
  await server.stop();
}
await browser.close();

const labels = { drawn: "click drawn", scored: "first scores", ...(DB && { explored: "explorer rows" }) };
for (const [key, label] of Object.entries(labels)) {
  const times = samples.map((sample) => sample[key]).sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => times[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`${label}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${clicks} clicks)`);
}
