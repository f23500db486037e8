// A real referee for the Watch view to follow, whose engines move only when they are told to.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { BIN, newFolder } from "./harness.js";

const GATED_ENGINE = `"$MOCK" "$@" | while read -r line; do
  case $line in bestmove*) read -r _ <gate;; esac
  echo "$line"
done`;

export function tournament() {
  const home = newFolder();
  writeFileSync(join(home, "engine.sh"), GATED_ENGINE);
  execFileSync("mkfifo", [join(home, "gate")]);
  const gate = openSync(join(home, "gate"), "r+");
  return {
    /** It does not exist until the referee starts. */
    results: join(home, "results"),

    /** Lets the engines make so many moves. @param {number} moves */
    allow: (moves) => writeSync(gate, "\n".repeat(moves)),

    /**
     * @param {Record<string, string>} engines The mock's arguments, by the name of the engine.
     * @param {string[]} flags
     */
    start(engines, ...flags) {
      const entered = Object.entries(engines).map(([name, rest]) => [
        "--engine",
        `name=${name}`,
        `cmd=sh engine.sh ${rest}`,
      ]);
      const referee = spawn(`${BIN}/outflank-referee`, [...entered.flat(), "--each", "tc=10:00", ...flags], {
        cwd: home,
        env: { ...process.env, MOCK: `${BIN}/examples/mock-engine` },
        stdio: "ignore",
      });
      process.on("exit", () => referee.kill());
      return { ended: once(referee, "exit"), stop: () => referee.kill() };
    },
  };
}
