// A list of games of any length, with a box to search it. Rows are made as they are scrolled towards.

import { make, setText } from "./dom.js";
import { counted, figure, movesIn } from "./words.js";

/** @import { Sheet } from "./api.js" */

const ROWS_AT_A_TIME = 100;

/** Letters that do not come apart into a plain one and an accent. */
const PLAIN_LETTERS = new Map(Object.entries({ ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss" }));

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Text as it is searched: in lower case, without accents, and with one blank before each word.
 * @param {string} text
 */
function fold(text) {
  const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = letters.replace(/[øłđıæœß]/g, (letter) => PLAIN_LETTERS.get(letter) ?? letter);
  return ` ${words.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
}

/** @type {WeakMap<Sheet, string>} */
const folded = new WeakMap();

/** A game's fields, kept apart so that no phrase runs from one into the next. @param {Sheet} sheet */
function fieldsOf(sheet) {
  const { names, event, date, result, moves } = sheet;
  const fields = folded.get(sheet) ?? `${[...names, event, date, result, moves].map(fold).join(" |")} `;
  folded.set(sheet, fields);
  return fields;
}

/**
 * The games in which the query stands as a phrase; if there are none, those that have each of its words. A word may be
 * the start of one, but a number must be whole. A number alone is also a game's.
 * @param {Sheet[]} sheets
 * @param {string} query
 */
function find(sheets, query) {
  const phrase = fold(query);
  if (phrase === " ") return sheets;
  /** @type {(sheet: Sheet, part: string) => boolean} */
  const has = (sheet, part) => fieldsOf(sheet).includes(/ \d+$/.test(part) ? `${part} ` : part);
  const exact = sheets.filter((sheet) => phrase === ` ${sheet.number}` || has(sheet, phrase));
  const parts = phrase.match(/ \S+( \d+(?= |$))*/g) ?? [];
  return exact.length > 0 ? exact : sheets.filter((sheet) => parts.every((part) => has(sheet, part)));
}

/**
 * A game as any list shows it.
 * @param {string[]} names
 * @param {string} result
 * @param {unknown[]} facts Empty ones are left out.
 * @param {() => void} onclick
 */
export function gameRow(names, result, facts, onclick) {
  const title = names.map((name) => name || "?").join(" – ");
  const small = make("small", {}, facts.filter(Boolean).join(" · "));
  return make("button", { title, onclick }, make("span", {}, title), make("b", {}, result), small);
}

export class GameList {
  #box = make("input", { type: "search", placeholder: "Find a player, event or number", ariaLabel: "Find games" });
  #count = make("p", { className: "extent" });
  #list = make("div", { className: "rows" });
  #onPick;
  /** @type {Sheet[]} */
  #sheets = [];
  /** @type {Sheet[]} */
  #found = [];
  /** @type {Map<Sheet, HTMLElement>} The rows on show, in order. */
  #rows = new Map();
  /** @type {(sheet: Sheet) => boolean} */
  #isCurrent = () => false;

  /**
   * @param {HTMLElement} root
   * @param {(sheet: Sheet) => void} onPick
   */
  constructor(root, onPick) {
    this.#onPick = onPick;
    root.classList.add("game-list");
    root.append(this.#box, this.#count, this.#list);
    this.#box.oninput = () => {
      this.#list.scrollTop = 0;
      this.#rows.clear();
      this.show(this.#sheets);
    };
    this.#list.onscroll = () => {
      const { scrollTop, clientHeight, scrollHeight } = this.#list;
      if (scrollTop + 3 * clientHeight > scrollHeight) this.#draw(this.#rows.size + ROWS_AT_A_TIME);
    };
  }

  /** @param {Sheet[]} sheets */
  show(sheets) {
    this.#sheets = sheets;
    this.#found = find(sheets, this.#box.value);
    const total = counted(sheets.length, "game");
    const extent = this.#found.length < sheets.length ? `${figure(this.#found.length)} of ` : "";
    setText(this.#count, extent + total);
    this.#draw(Math.max(this.#rows.size, ROWS_AT_A_TIME));
  }

  clearSearch() {
    this.#box.value = "";
  }

  /** Highlights the game on the board. @param {(sheet: Sheet) => boolean} isCurrent */
  highlight(isCurrent = this.#isCurrent) {
    this.#isCurrent = isCurrent;
    for (const [sheet, row] of this.#rows) row.ariaCurrent = String(isCurrent(sheet));
  }

  /** A row that stays is left in place, with its focus. @param {number} count */
  #draw(count) {
    const shown = this.#found.slice(0, count);
    this.#rows = new Map(shown.map((sheet) => [sheet, this.#rows.get(sheet) ?? this.#rowOf(sheet)]));
    const wanted = new Set(/** @type {Iterable<Element>} */ (this.#rows.values()));
    for (const row of [...this.#list.children]) if (!wanted.has(row)) row.remove();
    let next = this.#list.firstElementChild;
    for (const row of wanted) {
      if (row === next) next = row.nextElementSibling;
      else this.#list.insertBefore(row, next);
    }
    this.highlight();
  }

  /** @param {Sheet} sheet */
  #rowOf(sheet) {
    const { names, event, date, result, moves, number, edited, draft } = sheet;
    const length = counted(movesIn(moves), "move");
    const facts = edited ? [when.format(edited), length, draft && "editing", event] : [`No. ${number}`, event, date];
    return gameRow(names.some(Boolean) ? names : [moves || "Position"], result, facts, () => this.#onPick(sheet));
  }
}
