// Draws an Othello board of any size, with board.css. It knows no rules: it shows the squares that it is given.
// The referee's report inlines this file at the top of a module script, so it imports nothing.

/**
 * @typedef {object} SquareNote Text on an empty square.
 * @property {string} text
 * @property {string} [detail] A smaller second line.
 * @property {string} [kind] Space-separated style words: `best`, `exact`, `book`.
 * @property {string} [spoken] What a screen reader says in place of the text.
 */

/**
 * @typedef {object} BoardPicture
 * @property {string} squares Row by row from a1: `X` Black, `O` White, `-` empty. The length gives the size.
 * @property {string | null} [last] The square just played.
 * @property {string[]} [legal] Squares to mark as playable.
 * @property {string} [turn] `X` or `O`: the colour of the disc that a playable square previews.
 * @property {Record<string, SquareNote>} [notes] By square name.
 */

/** @type {Record<string, string>} */
const DISC_NAMES = { X: "black", O: "white", "-": "empty" };

/** @type {Record<string, [number, number]>} */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function boardPart(className, ...children) {
  const part = document.createElement("div");
  part.className = className;
  part.append(...children);
  return part;
}

/**
 * Sets an attribute only if it differs, so that redrawing an unchanged square costs no style work.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function updateAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class BoardView {
  #root;
  #onSelect;
  #side = 0;
  #squares = "";
  /** @type {HTMLElement[]} */
  #cells = [];

  /**
   * @param {HTMLElement} root Becomes the board: a square as wide as its container.
   * @param {(square: string, index: number) => void} [onSelect] Makes the squares answer to clicks and keys.
   */
  constructor(root, onSelect) {
    this.#root = root;
    this.#onSelect = onSelect;
    root.classList.add("board");
  }

  /**
   * Shows a picture. Discs that changed colour since the last one turn over, outwards from the last move.
   * @param {BoardPicture} picture
   */
  draw({ squares, last, legal = [], turn = "", notes = {} }) {
    if (squares.length !== this.#cells.length) this.#build(Math.sqrt(squares.length));
    updateAttribute(this.#root, "data-turn", turn);
    const origin = this.#cells.findIndex((cell) => cell.dataset.square === last);
    this.#cells.forEach((cell, index) => {
      const name = cell.dataset.square ?? "";
      const [before = "-", disc] = [this.#squares[index], squares[index]];
      const note = notes[name];
      if (disc !== before) {
        cell.classList.toggle("flips", before !== "-" && disc !== "-");
        cell.style.setProperty("--distance", String(origin < 0 ? 0 : this.#distance(origin, index) - 1));
      }
      cell.classList.toggle("last", index === origin);
      cell.classList.toggle("legal", legal.includes(name));
      updateAttribute(cell, "data-disc", disc);
      this.#annotate(cell, note);
      const state = [index === origin && "last move", legal.includes(name) && "legal move", note?.spoken ?? note?.text];
      updateAttribute(cell, "aria-label", [name, DISC_NAMES[disc], ...state].filter(Boolean).join(", "));
    });
    this.#squares = squares;
  }

  /**
   * @param {HTMLElement} cell
   * @param {SquareNote | undefined} note
   */
  #annotate(cell, note) {
    const label = cell.children[1];
    updateAttribute(label, "class", `note ${note?.kind ?? ""} ${note && note.text.length > 4 ? "long" : ""}`);
    updateAttribute(label, "data-detail", note?.detail ?? "");
    if (label.textContent !== (note?.text ?? "")) label.textContent = note?.text ?? "";
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #distance(from, to) {
    const rows = Math.floor(from / this.#side) - Math.floor(to / this.#side);
    return Math.max(Math.abs(rows), Math.abs((from % this.#side) - (to % this.#side)));
  }

  /** @param {number} side */
  #build(side) {
    const letters = [..."abcdefghijklmnopqrstuvwxyz".slice(0, side)];
    const numbers = letters.map((_, row) => String(row + 1));
    this.#side = side;
    this.#squares = "";
    this.#cells = numbers.flatMap((number, row) =>
      letters.map((letter, column) => this.#cell(letter + number, row * side + column)),
    );
    if (this.#onSelect) this.#cells[(side / 2 - 1) * (side + 1)].tabIndex = 0;

    const rows = numbers.map((_, row) => boardPart("row", ...this.#cells.slice(row * side, (row + 1) * side)));
    for (const row of rows) row.role = "row";
    const grid = boardPart("squares", ...rows);
    grid.role = this.#onSelect ? "grid" : "table";
    grid.ariaLabel = `Othello board, ${side} by ${side}`;
    const edges = [
      boardPart("letters", ...letters.map((letter) => boardPart("", letter))),
      boardPart("numbers", ...numbers.map((number) => boardPart("", number))),
    ];
    for (const edge of edges) edge.ariaHidden = "true";
    this.#root.style.setProperty("--side", String(side));
    this.#root.replaceChildren(boardPart("frame", ...edges, grid));
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  #cell(name, index) {
    const cell = boardPart("square", boardPart("disc"), boardPart("note"));
    const onSelect = this.#onSelect;
    cell.dataset.square = name;
    cell.role = onSelect ? "gridcell" : "cell";
    if (!onSelect) return cell;
    cell.tabIndex = -1;
    // After a click nothing has the focus, so that the arrow keys step through the game.
    cell.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    cell.addEventListener("click", () => onSelect(name, index));
    cell.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "Enter" || event.key === " ") onSelect(name, index);
      else if (event.key in ARROW_STEPS) this.#moveFocus(index, ARROW_STEPS[event.key]);
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    return cell;
  }

  /**
   * @param {number} index
   * @param {[number, number]} step
   */
  #moveFocus(index, [right, down]) {
    const clamp = (/** @type {number} */ line) => Math.min(Math.max(line, 0), this.#side - 1);
    const target = clamp(Math.floor(index / this.#side) + down) * this.#side + clamp((index % this.#side) + right);
    for (const [other, cell] of this.#cells.entries()) cell.tabIndex = other === target ? 0 : -1;
    this.#cells[target].focus();
  }
}
