// Adds files of games to the database, and says what became of them.

import { ask } from "./api.js";
import { all, byId, make, messageOf, setText } from "./dom.js";
import { exploreAgain } from "./explorer.js";
import { filePicker, upload } from "./files.js";
import { counted, figure, shellWord } from "./words.js";

/** @import { Setup } from "./api.js" */
/** @typedef {{ added: number, updated: number, known: number, skipped: number, refused: number, problems: string[] }} Receipt */

const [report, problemList, command] = ["imported", "import-problems", "db-command"].map((id) => byId(id));

/** @param {Setup} setup */
export function nameDatabase({ database }) {
  setText(command, `outflank db import ${shellWord(database)} FILES`);
}

/** @param {File[]} files */
async function importGames(files) {
  setText(report, "Adding the games…");
  problemList.replaceChildren();
  try {
    const { added, updated, known, skipped, refused, problems } = await ask("import", upload(files));
    const others = Object.entries({ updated, "there already": known, "without moves": skipped, "left out": refused });
    const rest = others.filter(([, count]) => count > 0).map(([fate, count]) => `${figure(count)} ${fate}`);
    setText(report, `${[`${counted(added, "game")} added`, ...rest].join(", ")}.`);
    problemList.append(...problems.map((problem) => make("li", {}, problem)));
  } catch (error) {
    const advice = error instanceof RangeError ? ` A terminal has none: ${command.textContent}` : "";
    setText(report, messageOf(error) + advice);
  }
  exploreAgain();
}

for (const adder of all("[data-import]")) adder.onclick = filePicker("games-file", importGames);
byId("dismiss-import").onclick = () => {
  for (const part of [report, problemList]) part.replaceChildren();
};
