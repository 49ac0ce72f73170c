/** What a change on the board sounds and feels like. */

import { play } from "./sound.js";
import { vibrate } from "./telegram.js";

/** @type {[art: string, sound: import("./sound.js").Sound, feel: "light" | "medium" | "heavy"][]} Loudest first. */
const BY_ART = [
  ["sunk", "sink", "heavy"],
  ["hit", "hit", "medium"],
  ["miss", "splash", "light"],
  ["black", "stone", "light"],
  ["white", "stone", "light"],
];

/** @param {import("./protocol.js").Tile[]} appeared */
export function announceTiles(appeared) {
  if (appeared.length === 0) return;
  const found = BY_ART.find(([art]) => appeared.some((tile) => tile.art === art));
  play(found?.[1] ?? "tick");
  vibrate(found?.[2] ?? "light");
}

/** @param {boolean | null} won */
export function announceEnd(won) {
  play(won ? "win" : "end");
  if (won) vibrate("success");
}
