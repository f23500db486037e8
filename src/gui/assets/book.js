// The Book pane: what the player's own book holds for the position on show, and the edits that can be made to it.

import { ask, complain, OfflineError } from "./api.js";
import { button, byId, make, messageOf, setText } from "./dom.js";
import { forgetReports } from "./reports.js";
import { caller, changed, picture } from "./state.js";
import { play } from "./table.js";
import { counted, shellWord, signed } from "./words.js";

/** @import { Setup } from "./api.js" */
/** @typedef {{ move: string, score: number | null, goesOn: boolean, isRepertoire: boolean }} BookMove */

/**
 * @typedef {object} BookPage As `src/gui/book.rs` explains it.
 * @property {number} edition
 * @property {number} positions
 * @property {BookMove[]} moves
 * @property {string} comment
 * @property {boolean} fits
 * @property {number} depth
 * @property {number | null} nextDepth
 * @property {number | null} searching
 * @property {string | null} trouble
 * @property {string | null} removed
 */

/** A comment is saved once the typing has rested for this long. */
const TYPING_MS = 700;

const comment = byId("book-comment", HTMLTextAreaElement);
const marking = byId("book-marking", HTMLSelectElement);

/** @type {BookPage & { line: string } | undefined} */
let page;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let isLooking = false;
/** @type {{ do: "comment", line: string, text: string } | undefined} What has been typed and is not yet saved. */
let unsaved;
let timer = 0;

/** @param {Setup} setup */
export function nameBook({ book }) {
  setText(byId("book-name"), book.split(/[\\/]/).at(-1) ?? "");
  byId("book-name").title = book;
  setText(byId("book-command"), `outflank book import ${shellWord(book)} book.dat`);
}

/** Asks for the page again. Another tab, another program or a search may have changed the book. */
export async function updateBook() {
  if (isLooking) return;
  isLooking = true;
  const { line } = picture;
  await send({ do: "look", line }).catch((error) => {
    if (!(error instanceof OfflineError)) setText(byId("book-trouble"), messageOf(error));
  });
  isLooking = false;
  if (line !== picture.line) updateBook();
}

/**
 * Sends a request after those before it, and draws the answer.
 * @param {{ do: string, line: string } & Record<string, unknown>} request
 */
function send(request) {
  const sent = queue.then(() => ask("book", { ...caller(), ...request }));
  queue = sent.catch(() => {});
  return sent.then((answer) => draw({ ...answer, line: request.line }));
}

/** @param {NonNullable<typeof page>} answer */
function draw(answer) {
  const before = page;
  const { line, positions, moves, fits, depth, nextDepth, searching, removed } = answer;
  if (line !== picture.line) return;
  if (line !== before?.line) saveComment();
  page = answer;

  const state = searching === null ? depth > 0 && `depth ${depth}` : `searching, ${searching} to go`;
  setText(byId("book-extent"), [counted(positions, "position"), state].filter(Boolean).join(" · "));
  setText(byId("book-trouble"), answer.trouble ?? "");
  byId("no-book").hidden = positions > 0 || !fits;
  const absence = nextDepth ? "The book has no moves here yet." : positions > 0 ? "The book has nothing here." : "";
  setText(byId("not-in-book"), fits ? (moves.length > 0 ? "" : absence) : "A book holds only 8×8 positions.");
  // Rows stay while they say the same, so that a click that has begun on one is not lost.
  if (JSON.stringify([line, moves]) !== JSON.stringify([before?.line, before?.moves])) {
    byId("book-moves").replaceChildren(...moves.map((move) => rowOf(line, move)));
  }
  if (line !== before?.line || !(unsaved || comment.matches(":focus"))) comment.value = answer.comment;

  for (const control of [comment, marking, button("add-line"), button("add-game")]) control.disabled = !fits;
  button("deepen").disabled = searching === null && !nextDepth;
  button("deepen").title = nextDepth ? `Search the book from here on to depth ${nextDepth}` : "";
  setText(button("deepen"), searching === null ? "Deepen" : "Stop");
  button("bring-back").hidden = !removed;
  setText(button("bring-back"), `Bring back ${removed}`);
  if (before && before.edition !== answer.edition) {
    forgetReports();
    changed();
  }
}

/**
 * @param {string} line
 * @param {BookMove} listed
 */
function rowOf(line, { move, score, goesOn, isRepertoire }) {
  const own = make(
    "button",
    { onclick: () => line === picture.line && play(move) },
    make("b", {}, move),
    make("span", {}, score === null ? "…" : signed(score, false)),
    make("small", {}, goesOn ? "" : "not followed"),
  );
  const star = make("button", { className: "star", ariaPressed: String(isRepertoire) }, isRepertoire ? "★" : "☆");
  star.ariaLabel = star.title = `Keep ${move} in the repertoire`;
  star.onclick = () => send({ do: "mark", line, square: move, isMarked: !isRepertoire }).catch(complain);
  const cross = make("button", { className: "remove" }, "×");
  cross.ariaLabel = cross.title = `Remove ${move} and what follows it`;
  cross.onclick = () => send({ do: "remove", line, square: move }).catch(complain);
  return make("div", {}, own, ...(move === "pass" ? [] : [star, cross]));
}

function saveComment() {
  clearTimeout(timer);
  const typed = unsaved;
  if (!typed) return;
  // Until it is saved, the text stays in its box and is tried again.
  send(typed).then(() => {
    if (unsaved === typed) unsaved = undefined;
  }, complain);
}

comment.oninput = () => {
  unsaved = page && { do: "comment", line: page.line, text: comment.value };
  clearTimeout(timer);
  timer = window.setTimeout(saveComment, TYPING_MS);
};
comment.onblur = saveComment;
window.addEventListener("pagehide", () => {
  if (unsaved) navigator.sendBeacon("api/book", JSON.stringify({ ...caller(), ...unsaved }));
});

/** @param {string} edit */
const makeEdit = (edit) => send({ do: edit, line: picture.line, side: marking.value || null }).catch(complain);

button("add-line").onclick = () => makeEdit("addLine");
button("add-game").onclick = () => makeEdit("addGame");
button("deepen").onclick = () => makeEdit(page?.searching === null ? "deepen" : "stop");
button("bring-back").onclick = () => makeEdit("bringBack");
