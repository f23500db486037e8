// Everything that the page asks of the server, and the shapes of the answers.
// A search is one request whose answer arrives line by line; dropping the request stops the search.

import { byId, messageOf, toast } from "./dom.js";

/** @typedef {"X" | "O"} Side */
/** @typedef {"play" | "analyse" | "edit" | "player" | "review" | "games" | "drills" | "watch"} ViewName */
/** @typedef {"estimate" | "book" | "probable" | "exact"} Certainty */
/** @typedef {{ moves: string[], score: number, depth: number, certainty: Certainty, confidence?: number }} Line */
/** @typedef {{ lines: Line[], nodes: number, speed: number, ms: number, done: boolean }} Report */
/** @typedef {{ name: string, extension: string }} Format */
/** @typedef {{ games: Sheet[], problems: string[], warnings?: string[] }} Collection */
/** @typedef {{ id: number, blackScore: number, best: string, bestScore: number, loss: number, exact: boolean }} Judgement */
/** @typedef {{ loss: number, worst: number[] }} Account The discs that a side lost, and its costliest moves. */
/** @typedef {{ wanted: string | null, judgements: Judgement[], accounts: Account[], opening: string | null }} Review */

/**
 * @typedef {object} Setup What stays the same while the program runs.
 * @property {string[]} players
 * @property {Format[]} formats
 * @property {number} mostBytes
 * @property {string[]} folders
 * @property {string} book The file's name.
 * @property {string} database
 */

/**
 * @typedef {object} Settings
 * @property {Record<string, string | number>} newGame
 * @property {boolean} engineOn
 * @property {string} pane
 * @property {Record<string, string>} filter
 * @property {string} effort
 * @property {string} format
 */

/**
 * @typedef {object} Sheet A game in a list: one of a file has `number` and `text`, and a recent one the last three.
 * @property {string[]} names
 * @property {string} event
 * @property {string} date
 * @property {string} result
 * @property {string} moves
 * @property {number} [number]
 * @property {string} [text]
 * @property {number} [id]
 * @property {number} [edited]
 * @property {boolean} [draft]
 */

/**
 * @typedef {object} Entry A move in the list, with what its player said of it.
 * @property {number} id
 * @property {string} move
 * @property {number} number
 * @property {Side} side
 * @property {boolean} given
 * @property {string} [mark]
 * @property {number} [score]
 * @property {number} [depth]
 * @property {number} [ms]
 * @property {Entry[][]} [variations]
 */

/**
 * @typedef {object} Picture A tab's desk, as `src/desk/picture.rs` explains it.
 * @property {number} game
 * @property {string | null} trouble
 * @property {ViewName} view
 * @property {Settings} settings
 * @property {string} board
 * @property {string} line
 * @property {string | null} opening
 * @property {string | null} last
 * @property {Record<string, string>} choices
 * @property {boolean} isOver
 * @property {string | null} notice
 * @property {string} status
 * @property {string[]} names
 * @property {string} event
 * @property {string} date
 * @property {string[]} players
 * @property {(number | null)[]} clocks
 * @property {boolean} isTicking
 * @property {boolean} isPaused
 * @property {{ board: string, player: string } | null} turn
 * @property {Entry[]} moves
 * @property {Entry[][]} afterwards
 * @property {number} at
 * @property {string} comment
 * @property {string[]} can
 * @property {Review} review
 */

/** How long a refused search waits before it is asked for again. */
const RETRY_MS = 3000;

/** Names this page to the server. It is not stored, so a duplicated tab gets its own. */
export const tab = crypto.randomUUID();

/** Announces "change" when the server is lost or found again, and when a refused search may be tried again. */
export const connection = new EventTarget();

export class OfflineError extends Error {
  message = "The engine is not answering.";
}

export const isOnline = () => Boolean(byId("offline").hidden);

/** @param {boolean} online */
function setOnline(online) {
  if (isOnline() === online) return;
  byId("offline").hidden = online;
  rest();
  connection.dispatchEvent(new Event("change"));
}

/**
 * @param {AbortSignal | undefined} signal
 * @returns {(error: unknown) => never}
 */
const lostUnless = (signal) => (error) => {
  if (signal?.aborted) throw error;
  setOnline(false);
  throw new OfflineError();
};

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`api/${path}`, request).catch(lostUnless(signal));
  setOnline(true);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @typedef {{
 *   setup: Setup,
 *   act: Picture,
 *   new: Picture,
 *   "set-up": Picture,
 *   open: Picture,
 *   recall: Picture,
 *   fetch: Picture,
 *   recent: Collection,
 *   book: import("./book.js").BookPage,
 *   drill: import("./drills.js").Drill,
 *   explore: import("./explorer.js").Exploration,
 *   import: import("./import.js").Receipt,
 *   suggest: { name: string, games: number }[],
 *   profile: import("./player.js").Profile,
 *   read: Collection,
 *   write: { text: string, leftOut: string },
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
 * Hands over each message of an answer that arrives line by line, until it ends or is aborted.
 * @template Message
 * @param {string} path
 * @param {object} body
 * @param {(message: Message) => void} onMessage
 * @param {AbortSignal} signal
 */
export async function stream(path, body, onMessage, signal) {
  const reader = (await post(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { value, done } = await reader.read().catch(lostUnless(signal));
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (!signal.aborted) onMessage(JSON.parse(line));
  }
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
 * @template {{ done: boolean }} Message
 * @param {"play" | "hint" | "analyse" | "review" | "departures"} path
 * @param {string} key Tells this search from others on the same path.
 * @param {object} body
 * @param {(message: Message) => void} onMessage Never called once another search is wanted.
 * @param {() => void} onFailure Called if the search is refused or ends unfinished. By default it is tried again.
 */
export function search(path, key, body, onMessage, onFailure = retry) {
  if (wanted.key === `${path} ${key}` || !isOnline()) return;
  rest();
  wanted.key = `${path} ${key}`;
  const { signal } = wanted.controller;
  let isDone = false;
  const take = (/** @type {Message} */ message) => {
    isDone = message.done;
    onMessage(message);
  };
  stream(path, { ...body, tab, serial: ++serial }, take, signal)
    .catch((error) => signal.aborted || complain(error))
    .then(() => isDone || signal.aborted || onFailure());
}

function retry() {
  const failed = wanted;
  setTimeout(() => {
    if (wanted !== failed) return;
    rest();
    connection.dispatchEvent(new Event("change"));
  }, RETRY_MS);
}
