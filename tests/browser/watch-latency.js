// Measures the time from an engine's move to the frame that shows it in the Watch view.

import { setTimeout as sleep } from "node:timers/promises";
import { startBrowser, startServer } from "./harness.js";
import { tournament } from "./tournament.js";

const MOVES = 50;

const event = tournament();
const [server, browser] = await Promise.all([startServer({ flags: ["--watch", event.results] }), startBrowser()]);
const referee = event.start({ a: "--seed 1", b: "--seed 2" });
const page = await browser.newPage();
await page.setViewport({ width: 1920, height: 1080 });
await page.goto(server.url);
await page.waitForSelector(".live-boards .last");

const times = [];
while (times.length < MOVES) {
  const drawn = page.evaluate(async () => {
    const last = () => document.querySelector(".live-boards .last");
    const before = last();
    while (last() === before) await new Promise(requestAnimationFrame);
    return Date.now();
  });
  await sleep(100 + 100 * Math.random());
  const moved = Date.now();
  event.allow(1);
  times.push((await drawn) - moved);
}
times.sort((a, b) => a - b);
console.log(`From a move to its frame, over ${MOVES} moves: median ${times[MOVES / 2]} ms, worst ${times.at(-1)} ms`);
referee.stop();
await Promise.all([referee.ended, browser.close(), server.stop()]);
