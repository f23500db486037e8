// Everything that the page asks of the server, which keeps no game: each request carries its own position.
// A search is one request whose answer arrives line by line; dropping the request stops the search.

import { byId, messageOf, toast } from "./dom.js";

/** @typedef {"X" | "O"} Side */
/** @typedef {{ move: string, board: string }} Step A move, and the board that it leads to. */
/** @typedef {{ remaining: number, increment: number }} Clock In milliseconds. */
/** @typedef {{ steps: Step[], result: Result | null }} Choices The legal moves, or how the game has ended. */
/** @typedef {{ ms?: number | null, score?: number | null, depth?: number | null }} Ply What a player said of a move. */
/** @typedef {"estimate" | "book" | "probable" | "exact"} Certainty */
/** @typedef {{ moves: string[], score: number, depth: number, certainty: Certainty, confidence?: number }} Line */
/** @typedef {{ lines: Line[], nodes: number, speed: number, done: boolean }} Report */
/** @typedef {{ strategies: string[], levels: number, formats: Format[], folders: string[] }} Setup */
/** @typedef {{ name: string, extension: string }} Format */
/** @typedef {{ games: Sheet[], problems: string[] }} Collection */

/**
 * @typedef {object} Result
 * @property {number} sign 1 if Black won, -1 if White did, 0 for a draw.
 * @property {[number, number] | null} discs
 * @property {"normal" | "resignation" | "time" | "forfeit"} ending
 * @property {string | null} [reason] The referee's account of a forfeit.
 */

/** @typedef {{ names?: string[], event?: string, date?: string, clocks?: (Clock | null)[] }} Heading Black first. */

/**
 * @typedef {object} Sheet A game as it is loaded and saved.
 * @property {string} start
 * @property {string} moves
 * @property {Heading} [heading]
 * @property {number} [number] Its place in its file or tournament.
 * @property {number} [opening] How many of the moves were given, not chosen.
 * @property {Result | null} [result]
 * @property {Ply[]} [plies] One for each move, passes included.
 */

const HEARTBEAT_MS = 2000;

/** Names this page to the server. It is not stored, so a duplicated tab gets its own. */
const tab = crypto.randomUUID();

/** Announces "reconnect" when a lost server answers again. */
export const connection = new EventTarget();

export class OfflineError extends Error {
  message = "The engine is not answering.";
}

/** @param {boolean} online */
function setOnline(online) {
  const banner = byId("offline");
  if (banner.hidden === online) return;
  banner.hidden = online;
  if (!online) return;
  rest();
  connection.dispatchEvent(new Event("reconnect"));
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`api/${path}`, request).catch((error) => {
    if (signal?.aborted) throw error;
    setOnline(false);
    throw new OfflineError();
  });
  setOnline(true);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @typedef {{
 *   setup: Setup,
 *   choices: Choices,
 *   replay: Step[],
 *   start: Sheet,
 *   read: Collection,
 *   write: string,
 *   results: Collection & { next: number, anew: boolean, more: boolean },
 * }} Answers
 */

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {object} [body]
 * @returns {Promise<Answers[Path]>}
 */
export async function ask(path, body = {}) {
  return (await post(path, body)).json();
}

/**
 * Shows what went wrong. A lost server has its own banner.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof OfflineError)) toast(messageOf(error));
}

let wanted = { key: "", controller: new AbortController() };
let serial = 0;

/** Stops this page's search. */
export function rest() {
  wanted.controller.abort();
  wanted = { key: "", controller: new AbortController() };
}

/**
 * Makes this the page's one search, unless it already is.
 * @template Message
 * @param {"play" | "hint" | "analyse" | "review"} path
 * @param {string} key Tells this search from others on the same path.
 * @param {object} body
 * @param {(message: Message) => void} onMessage Never called once another search is wanted.
 */
export function search(path, key, body, onMessage) {
  if (wanted.key === `${path} ${key}`) return;
  rest();
  wanted.key = `${path} ${key}`;
  const { signal } = wanted.controller;
  post(path, { ...body, ticket: { tab, serial: ++serial } }, signal)
    .then(async (response) => {
      for await (const line of linesOf(response)) {
        if (line && !signal.aborted) onMessage(JSON.parse(line));
      }
    })
    .catch((error) => signal.aborted || complain(error));
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { value, done } = await reader.read().catch((error) => {
      if (error.name === "AbortError") throw error;
      setOnline(false);
      throw new OfflineError();
    });
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

setInterval(() => document.hidden || ask("setup").catch(complain), HEARTBEAT_MS);
