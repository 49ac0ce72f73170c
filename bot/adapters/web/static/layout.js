/** Sizing boards to fill the stage, in whole pixels a cell so that their lines are sharp. */

import { setVariables } from "./dom.js";

const GAP = 10;
const CAPTION = 22;
const LARGEST_CELL = 180;
const MINOR_SHARE = 0.34;

/**
 * Two boards go side by side or one above the other, whichever leaves the first larger.
 * @param {HTMLElement} stage
 * @param {import("./board.js").Board[]} boards
 */
export function fit(stage, boards) {
  const { clientWidth: width, clientHeight: height } = stage;
  const caption = boards.some(({ grid }) => grid.caption) ? CAPTION : 0;
  const gaps = GAP * (boards.length - 1);
  const beside = boards.map(() => Math.min((width - gaps) / boards.length, height - caption));
  const room = height - gaps - caption * boards.length;
  const first = Math.min(width, room * (boards[1]?.grid.minor ? 1 - MINOR_SHARE : 1 / boards.length));
  const above = [first, Math.min(first, room - first)];
  const stacked = first > beside[0];
  stage.classList.toggle("stacked", stacked);
  for (const [number, { element, grid }] of boards.entries()) {
    const side = (stacked ? above : beside)[number];
    const rim = Math.round(Math.max(12, side / 24));
    // The far edges have no coordinates, and half the rim.
    const cell = Math.min(Math.floor((side - 1.5 * rim) / grid.size), LARGEST_CELL);
    setVariables(element, { cell: `${cell}px`, rim: `${rim}px`, caption: `${caption}px` });
  }
}
