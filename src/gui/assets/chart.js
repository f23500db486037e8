// Draws a line chart, with chart.css. The referee's report carries a copy of this file, so it imports nothing.

/** @typedef {{label: string, hue: number, dashed?: boolean, points: [number, number | null][]}} Curve */
/** @typedef {{title: string, curves: Curve[]}} Chart */

const PLOT = { width: 500, height: 230, left: 52, right: 480, top: 12, bottom: 206 };

/**
 * Hues a golden angle apart stay distinct for any number of engines.
 * @param {number} index
 */
const color = (index) => `oklch(0.62 0.14 ${160 + 137.5 * index})`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Round ticks that span the values, and the function that places a value between two pixels.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function axis(values, from, to) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const span = most - least || 1;
  const power = 10 ** Math.floor(Math.log10(span / 6));
  const step = power * ([1, 2, 5].find((factor) => span / (power * factor) <= 6) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(6))),
    place: (/** @type {number} */ value) => from + ((value / step - first) / count) * (to - from),
  };
}

/**
 * A line chart, or nothing if no curve has a point.
 * @param {Chart} chart
 */
export function drawChart({ title, curves }) {
  const known = (/** @type {Curve} */ curve) => curve.points.flatMap(([x, y]) => (y === null ? [] : [{ x, y }]));
  const points = curves.flatMap(known);
  if (points.length === 0) return [];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [across, up] = [axis([0, ...xs], PLOT.left, PLOT.right), axis(ys, PLOT.bottom, PLOT.top)];
  const plot = svg("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": title });
  for (const tick of up.ticks) {
    const y = up.place(tick);
    plot.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y }));
    plot.append(svg("text", { x: PLOT.left - 8, y: y + 4, "text-anchor": "end" }, String(tick)));
  }
  for (const tick of across.ticks.filter(Number.isInteger)) {
    plot.append(svg("text", { x: across.place(tick), y: PLOT.height - 6, "text-anchor": "middle" }, String(tick)));
  }
  const legend = html("div");
  legend.className = "labels";
  for (const curve of curves) {
    const places = known(curve).map(({ x, y }) => `${across.place(x)},${up.place(y)}`);
    // The first point is given twice, so that a curve of one point shows as a dot.
    const points = [...places.slice(0, 1), ...places].join(" ");
    const stroke = color(curve.hue);
    const line = svg("polyline", { points, stroke, "stroke-dasharray": curve.dashed ? "1 5" : "none" });
    plot.append(line);
    if (curve.label === "") continue;
    const mark = html("span", curve.dashed ? "┄ " : "━ ");
    mark.style.color = stroke;
    const entry = html("span", mark, curve.label);
    entry.onpointerenter = () => line.classList.add("chosen");
    entry.onpointerleave = () => line.classList.remove("chosen");
    legend.append(entry);
  }
  const figure = html("figure", html("figcaption", title), plot, legend);
  figure.className = "chart";
  return [figure];
}
