// A score graph over a line of play: Black's lead rises from the middle and White's falls. A click goes to a move.

import { make } from "./dom.js";
import { goTo, state } from "./state.js";

/** @import { TreeNode } from "./tree.js" */

/**
 * @typedef {object} GraphPoint
 * @property {TreeNode} node
 * @property {number} [score] For Black, after the move.
 * @property {{ kind: string, label: string }} [mark]
 */

/** The scale grows in steps of this many discs. */
const SCALE_STEP = 8;

export class Graph {
  #root;
  #cursor = make("div", { className: "cursor" });
  /** @type {GraphPoint[]} */
  #points = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    Object.assign(root, { className: "graph", role: "group", ariaLabel: "Score graph" });
    root.onclick = (event) => {
      if (event.target instanceof HTMLButtonElement) return;
      const { left, width } = root.getBoundingClientRect();
      goTo(this.#points[Math.round(((event.clientX - left) / width) * (this.#points.length - 1))]?.node);
    };
  }

  /** @param {GraphPoint[]} points */
  plot(points) {
    this.#points = points;
    const known = points.flatMap(({ score, ...point }, index) =>
      score === undefined ? [] : { ...point, score, index },
    );
    const widest = Math.max(1, ...known.map(({ score }) => Math.abs(score)));
    const scale = Math.ceil(widest / SCALE_STEP) * SCALE_STEP;
    // The square root gives the close part of the game room beside a lopsided ending.
    const y = (/** @type {number} */ score) => 50 - 44 * Math.sign(score) * Math.sqrt(Math.abs(score) / scale);

    const svg = svgPart("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
    const outline = known.map(({ index, score }) => `L${this.#x(index)} ${y(score)}`).join("");
    const [first, last] = [known[0], known.at(-1)].map((point) => this.#x(point?.index ?? 0));
    for (const [side, top] of Object.entries({ X: "0", O: "50" })) {
      const half = svgPart("svg", { y: top, height: "50", viewBox: `0 ${top} 100 50`, preserveAspectRatio: "none" });
      half.append(svgPart("path", { class: side, d: `M${first} 50${outline}L${last} 50Z` }));
      svg.append(half);
    }

    const marks = known.flatMap(({ node, mark, index, score }) => {
      if (!mark) return [];
      const dot = make("button", { className: mark.kind, title: mark.label, onclick: () => goTo(node) });
      Object.assign(dot.style, { left: `${this.#x(index)}%`, top: `${y(score)}%` });
      return dot;
    });
    const labels = Object.entries({ X: "Black", O: "White" }).map(([side, name]) =>
      make("span", { className: `scale ${side}` }, `${name} +${scale}`),
    );
    this.#root.replaceChildren(svg, ...labels, this.#cursor, ...marks);
  }

  /** Moves the cursor to the current move, or hides it in a side line. */
  follow() {
    const index = this.#points.findIndex(({ node }) => node === state.game.current);
    this.#cursor.hidden = index < 0;
    this.#cursor.style.left = `${this.#x(index)}%`;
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
