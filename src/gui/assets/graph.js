// A score graph over a line of play: Black's lead rises from the middle and White's falls. A click goes to a move.

import { make } from "./dom.js";
import { act, picture } from "./state.js";

/**
 * @typedef {object} GraphPoint
 * @property {number} id
 * @property {number} [score] For Black, after the move.
 * @property {{ kind: string, label: string }} [mark]
 */

/** The scale grows in steps of this many discs. */
const SCALE_STEP = 8;
/** How far from its middle a mark can be clicked, in pixels. */
const MARK_RADIUS = 6;

export class Graph {
  #root;
  #cursor = make("div", { className: "cursor" });
  /** @type {GraphPoint[]} */
  #points = [];
  /** @type {{ point: GraphPoint, dot: HTMLElement }[]} */
  #marks = [];

  /** @param {HTMLElement} root It takes every click itself, so that redrawing its parts cannot lose one. */
  constructor(root) {
    this.#root = root;
    Object.assign(root, { className: "graph", role: "img", ariaLabel: "Score graph" });
    root.onclick = (event) => act("go", { to: this.#pointAt(event)?.id ?? 0 });
    root.onpointermove = (event) => {
      root.title = this.#pointAt(event)?.mark?.label ?? "";
    };
  }

  /**
   * Shows the start of the game and then these moves, with the cursor on the one on show.
   * @param {GraphPoint[]} moves
   */
  plot(moves) {
    const points = [{ id: 0 }, ...moves];
    if (JSON.stringify(points) !== JSON.stringify(this.#points)) this.#draw(points);
    const index = points.findIndex(({ id }) => id === picture.at);
    this.#cursor.hidden = index < 0;
    this.#cursor.style.left = `${this.#x(index)}%`;
  }

  /** @param {GraphPoint[]} points */
  #draw(points) {
    this.#points = points;
    const known = points.flatMap(({ score }, index) => (score === undefined ? [] : { score, index }));
    const widest = Math.max(1, ...known.map(({ score }) => Math.abs(score)));
    const scale = Math.ceil(widest / SCALE_STEP) * SCALE_STEP;
    // The square root gives the close part of the game room beside a lopsided ending.
    const y = (/** @type {number} */ score) => 50 - 44 * Math.sign(score) * Math.sqrt(Math.abs(score) / scale);

    const svg = svgPart("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    const outline = known.map(({ index, score }) => `L${this.#x(index)} ${y(score)}`).join("");
    const [first, last] = [known[0], known.at(-1)].map((point) => this.#x(point?.index ?? 0));
    for (const [side, top] of Object.entries({ X: "0", O: "50" })) {
      const half = svgPart("svg", { y: top, height: "50", viewBox: `0 ${top} 100 50`, preserveAspectRatio: "none" });
      half.append(svgPart("path", { class: side, d: `M${first} 50${outline}L${last} 50Z` }));
      svg.append(half);
    }

    this.#marks = known.flatMap(({ index, score }) => {
      const point = points[index];
      if (!point.mark) return [];
      const dot = make("i", { className: point.mark.kind, title: point.mark.label });
      Object.assign(dot.style, { left: `${this.#x(index)}%`, top: `${y(score)}%` });
      return { point, dot };
    });
    const labels = Object.entries({ X: "Black", O: "White" }).map(([side, name]) =>
      make("span", { className: `scale ${side}` }, `${name} +${scale}`),
    );
    this.#root.replaceChildren(svg, ...labels, this.#cursor, ...this.#marks.map(({ dot }) => dot));
  }

  /**
   * The nearest mark that is under the pointer, or else the move in its column.
   * @param {MouseEvent} event
   * @returns {GraphPoint | undefined}
   */
  #pointAt({ clientX, clientY }) {
    const marks = this.#marks.map(({ point, dot }) => {
      const { x, y, width, height } = dot.getBoundingClientRect();
      return { point, distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
    });
    const nearest = marks.sort((a, b) => a.distance - b.distance)[0];
    if (nearest?.distance <= MARK_RADIUS) return nearest.point;
    const { left, width } = this.#root.getBoundingClientRect();
    return this.#points[Math.round(((clientX - left) / width) * (this.#points.length - 1))];
  }

  /** @param {number} index */
  #x(index) {
    return (100 * index) / Math.max(this.#points.length - 1, 1);
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svgPart(tag, attributes) {
  const part = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  return part;
}
