/** A magnified piece of the board above a finger, which hides the small cell that it is aiming at. */

import { nameOf, placeOf } from "./cells.js";
import { html, setVariables } from "./dom.js";

const FINGERTIP_PIXELS = 34;
const AROUND = [-1, 0, 1];

/** @type {HTMLElement | null} */
let loupe = null;

/**
 * @param {import("./board.js").Board} board
 * @param {number} cell
 */
export function showLoupe(board, cell) {
  hideLoupe();
  const box = board.cells[cell].getBoundingClientRect();
  if (box.width >= FINGERTIP_PIXELS || !board.open) return;
  const { size, surface } = board.grid;
  const { row, column } = placeOf(cell, size);
  const copies = AROUND.flatMap((down) => AROUND.map((right) => copy(board, row + down, column + right)));
  loupe = html(
    "div",
    { id: "loupe", class: surface, "aria-hidden": "true" },
    html("b", {}, nameOf(cell, size)),
    html("div", { class: "ground" }, ...copies),
  );
  setVariables(loupe, { x: `${box.x + box.width / 2}px`, y: `${box.y}px` });
  document.body.append(loupe);
}

export function hideLoupe() {
  loupe?.remove();
  loupe = null;
}

/**
 * @param {import("./board.js").Board} board
 * @param {number} row
 * @param {number} column
 */
function copy({ cells, grid: { size } }, row, column) {
  if (Math.min(row, column) < 0 || Math.max(row, column) >= size) return html("div");
  const original = cells[row * size + column];
  return html("div", { class: original.className }, ...[...original.children].map((part) => part.cloneNode(true)));
}
