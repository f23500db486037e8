// A player's page: what they open with in each colour, how they score, and where they leave good play.

import { ask, complain, rest, search } from "./api.js";
import { byId, make, messageOf, setText } from "./dom.js";
import { describe, suggestIn } from "./filter.js";
import { inWords, playerBar, scoreShare } from "./results.js";
import { choose, picture, send } from "./state.js";
import { counted, figure, movesIn, SIDE_NAMES, SIDES, signed } from "./words.js";

/** @import { Side } from "./api.js" */
/** @import { Results } from "./results.js" */
/** @import { View } from "./state.js" */
/** @typedef {{ results: Results, openings: { name: string, line: string, results: Results }[] }} SideRecord */
/** @typedef {{ names: string[], sides: SideRecord[] }} Profile */
/** @typedef {{ line: string, opening: string | null, played: string, best: string, loss: number, games: number }} Departure */
/** @typedef {{ done: boolean, sides: Departure[][] }} Findings */

const OPENINGS_SHOWN = 10;

const form = byId("player-form", HTMLFormElement);
const box = byId("player-name", HTMLInputElement);
const closeSuggestions = suggestIn(box, () => form.requestSubmit());

/** @type {{ key: string, departures?: HTMLElement[] } | undefined} The page on show, and where its findings go. */
let shown;

/** @type {View} */
export const playerView = {
  wide: true,

  enter() {
    shown = undefined;
    if (!picture.settings.filter.player) box.focus();
  },

  update() {
    const { color: _, ...filter } = picture.settings.filter;
    if (shown?.key !== JSON.stringify(filter)) load(filter);
    const lists = shown?.departures;
    if (!lists) return rest();
    search("departures", JSON.stringify(filter), { filter }, (/** @type {Findings} */ { sides }) => {
      for (const [index, side] of SIDES.entries()) {
        const rows = sides[index].map((departure) => departureRow(departure, side));
        lists[index].replaceChildren(...(rows.length > 0 ? rows : [make("p", {}, "Nowhere in the opening.")]));
      }
    });
  },
};

/** @param {Record<string, string>} filter */
async function load(filter) {
  /** @type {NonNullable<typeof shown>} */
  const own = { key: JSON.stringify(filter) };
  shown = own;
  box.value = filter.player ?? "";
  byId("player-sides").replaceChildren();
  setText(byId("player-extent"), filter.player ? "…" : "Type part of a name, with or without its accents.");
  if (!filter.player) return;
  const profile = await ask("profile", { filter }).catch(messageOf);
  if (own !== shown) return;
  if (typeof profile === "string") return setText(byId("player-extent"), profile);

  const games = profile.sides[0].results.games + profile.sides[1].results.games;
  const facts = [counted(games, "game"), namesOf(profile.names), describe({ ...filter, player: "" })];
  setText(byId("player-extent"), facts.filter(Boolean).join(" · "));
  if (games === 0) return;
  own.departures = SIDES.map(() => make("div", { className: "departures game-list" }, make("p", {}, "Searching…")));
  byId("player-sides").append(...own.departures.map((list, index) => column(SIDES[index], profile.sides[index], list)));
  playerView.update();
}

/** Part of a name may stand for several people, and the page must not hide that. @param {string[]} names */
const namesOf = (names) => names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");

/**
 * @param {Side} side
 * @param {SideRecord} record
 * @param {HTMLElement} departures
 */
function column(side, { results, openings }, departures) {
  const heading = make("h2", {}, `As ${SIDE_NAMES[side]}`);
  if (results.games === 0) return make("div", {}, heading, make("p", {}, "No games."));
  const share = scoreShare(results);
  const tally = `${counted(results.games, "game")}: ${inWords(results)}${share && `, scoring ${share}`}.`;
  const rows = openings.map(({ name, line, results }) =>
    make(
      "button",
      { title: name, disabled: !line, onclick: () => study(line, side) },
      make("b", {}, name),
      make("span", { className: "games" }, figure(results.games)),
      playerBar(results),
      make("span", { className: "score" }, scoreShare(results)),
    ),
  );
  const columns = ["Opening", "Games", "Results", "Score"].map((title) => make("span", {}, title));
  const more = make("button", { className: "small more" }, `All ${rows.length} openings`);
  const rare = rows.splice(OPENINGS_SHOWN);
  more.hidden = rare.length === 0;
  more.onclick = () => more.replaceWith(...rare);
  return make(
    "div",
    {},
    heading,
    make("p", {}, tally),
    make("div", { className: "openings" }, make("div", { className: "columns" }, ...columns), ...rows, more),
    make("h3", {}, "Where they leave good play"),
    departures,
  );
}

/**
 * @param {Departure} departure
 * @param {Side} color
 */
function departureRow({ line, opening, played, best, loss, games }, color) {
  const number = movesIn(line) + 1;
  return make(
    "button",
    { title: line, onclick: () => study(line, color) },
    make("span", {}, `${number}. ${played}, not ${best}, in ${counted(games, "game")}`),
    make("b", {}, signed(-loss, false)),
    make("small", {}, [opening, line].filter(Boolean).join(" · ")),
  );
}

/**
 * Puts a line on the analysis board, beside the player's games in that colour.
 * @param {string} line
 * @param {Side} color
 */
function study(line, color) {
  choose({ pane: "explorer", filter: { ...picture.settings.filter, color } });
  send("open", { text: line, view: "analyse" }).catch(complain);
}

form.onsubmit = (event) => {
  event.preventDefault();
  closeSuggestions();
  const { player: _, color: __, ...others } = picture.settings.filter;
  choose({ filter: box.value.trim() ? { ...others, player: box.value.trim() } : others });
};
