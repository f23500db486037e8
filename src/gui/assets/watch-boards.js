// The games in progress at a referee's tables, with each engine's discs, score and clock.

import { BoardView } from "./board.js";
import { make, setText } from "./dom.js";
import { clockText, SIDE_NAMES, SIDES, signed } from "./words.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} discs
 * @property {number | null} clock Milliseconds left when its turn began, or now if it is not its turn.
 * @property {number | null} score What it last thought of its own chances.
 * @property {number | null} thinking Milliseconds spent on this move, if it is its turn.
 */

/** @typedef {{ game: number, squares: string, last: string | null, sides: Seat[] }} Board */

/** More boards than this are too small to follow. */
const MOST_BOARDS = 16;
const TICK_MS = 100;

class Table {
  #caption = make("figcaption", {});
  #frame = make("div", {});
  #view = new BoardView(this.#frame);
  #seats = SIDES.map((side) => {
    const discs = make("b", { className: `count-${side}`, title: `${SIDE_NAMES[side]}'s discs` });
    const [name, score, clock] = [make("span", {}), make("small", { title: "Its own score" }), make("time", {})];
    return { row: make("div", { className: "entrant" }, discs, name, score, clock), discs, name, score, clock };
  });
  element = make("figure", {}, this.#caption, this.#seats[0].row, this.#frame, this.#seats[1].row);

  /** @param {Board} board */
  draw({ game, squares, last, sides }) {
    setText(this.#caption, `Game ${game}`);
    this.#view.draw({ squares, last });
    for (const [index, { name, discs, score, thinking }] of sides.entries()) {
      const seat = this.#seats[index];
      setText(seat.name, name);
      setText(seat.discs, String(discs));
      setText(seat.score, score === null ? "" : signed(score, false));
      seat.row.classList.toggle("thinking", thinking !== null);
    }
  }

  /**
   * @param {Board} board
   * @param {number} age The milliseconds since the board arrived.
   */
  drawClocks({ sides }, age) {
    for (const [index, { clock, thinking }] of sides.entries()) {
      const used = thinking === null ? 0 : thinking + age;
      setText(this.#seats[index].clock, clock === null ? "" : clockText(Math.max(clock - used, 0)));
    }
  }
}

export class Boards {
  element = make("div", { className: "live-boards" });
  /** @type {Table[]} */
  #tables = [];
  #timer = 0;

  /** @param {Board[]} all */
  show(all) {
    const [boards, arrived] = [all.slice(0, MOST_BOARDS), performance.now()];
    if (boards.length !== this.#tables.length) this.#arrange(boards.length);
    for (const [index, board] of boards.entries()) this.#tables[index].draw(board);
    const tick = () => {
      for (const [index, board] of boards.entries()) this.#tables[index].drawClocks(board, performance.now() - arrived);
    };
    tick();
    clearInterval(this.#timer);
    if (boards.length > 0) this.#timer = window.setInterval(tick, TICK_MS);
  }

  /** @param {number} count */
  #arrange(count) {
    const columns = Math.max(Math.ceil(Math.sqrt(count)), 1);
    this.#tables = Array.from({ length: count }, (_, index) => this.#tables[index] ?? new Table());
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--rows", String(Math.max(Math.ceil(count / columns), 1)));
    this.element.replaceChildren(...this.#tables.map((table) => table.element));
  }
}
