/** Fingers, mice and keys on a board. A pointer aims while it is down and plays where it is lifted. */

import { placeOf, within } from "./cells.js";
import { isDouble } from "./doubles.js";
import { hideLoupe, showLoupe } from "./loupe.js";
import { vibrate } from "./telegram.js";

/** @import { Board } from "./board.js" */
/** @import { Arranger } from "./arranger.js" */

/** @type {Record<string, [down: number, right: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * @param {Board} board
 * @param {Arranger} arranger It has first claim on whatever is done to a ship.
 * @param {(cell: number) => void} play
 */
export function listen(board, arranger, play) {
  /** @param {number} cell */
  const choose = (cell) => arranger.choose(cell) || play(cell);
  /** @param {number | null} cell */
  const aim = (cell) => board.aimAt(arranger.aimAt(cell) ? null : cell);
  listenToPointers(board, arranger, aim, choose);
  listenToKeys(board, arranger, aim, choose);
}

/**
 * @param {Board} board
 * @param {Arranger} arranger
 * @param {(cell: number | null) => void} aim
 * @param {(cell: number) => void} choose
 */
function listenToPointers(board, arranger, aim, choose) {
  const { field } = board;
  /** @type {{id: number, start: number, open: boolean, dragging: boolean} | null} */
  let held = null;
  /** @type {number | null} */
  let under = null;
  let liftedAt = Number.NEGATIVE_INFINITY;

  /** @param {PointerEvent} event */
  function follow(event) {
    const cell = cellAt(board, event);
    if (cell === under || (held && held.id !== event.pointerId)) return;
    under = cell;
    if (held && cell !== held.start) held.dragging ||= arranger.lift(held.start);
    aim(cell);
    if (event.pointerType === "mouse") return;
    if (cell === null || arranger.active) hideLoupe();
    else showLoupe(board, cell);
    if (cell !== null && cell !== held?.start && board.open) vibrate("selection");
  }

  function release() {
    held = under = null;
    aim(null);
    hideLoupe();
  }

  field.addEventListener("pointerdown", (event) => {
    const start = cellAt(board, event);
    if (held || event.button !== 0 || start === null) return;
    held = { id: event.pointerId, start, open: board.open, dragging: false };
    field.setPointerCapture(event.pointerId);
    follow(event);
  });
  field.addEventListener("pointermove", follow);
  // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  field.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
  field.addEventListener("pointerup", (event) => {
    if (held?.id !== event.pointerId) return;
    const [cell, { open, dragging }] = [cellAt(board, event), held];
    liftedAt = event.timeStamp;
    release();
    if (dragging) arranger.drop(cell);
    // A double tap on a ship selects it and turns it, which is one move.
    else if (cell !== null && open && (arranger.hasShipOn(cell) || !isDouble(event))) choose(cell);
  });
  field.addEventListener("pointercancel", (event) => {
    if (held?.id !== event.pointerId) return;
    if (held.dragging) arranger.drop(null);
    release();
  });
  field.addEventListener("pointerleave", () => held || release());
  field.addEventListener("contextmenu", (event) => held && event.preventDefault());
  // A screen reader clicks with no pointer.
  field.addEventListener("click", (event) => {
    const cell = cellOf(board, event);
    if (cell >= 0 && event.timeStamp - liftedAt > 500) choose(cell);
  });
}

/**
 * @param {Board} board
 * @param {Arranger} arranger
 * @param {(cell: number | null) => void} aim
 * @param {(cell: number) => void} choose
 */
function listenToKeys(board, arranger, aim, choose) {
  const { field, cells } = board;
  field.addEventListener("focusin", (event) => {
    const cell = cellOf(board, event);
    for (const [number, element] of cells.entries()) element.tabIndex = number === cell ? 0 : -1;
    if (cells[cell].matches(":focus-visible")) aim(cell);
  });
  field.addEventListener("focusout", () => field.matches(":active") || aim(null));
  field.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [cell, step, { size }] = [cellOf(board, event), STEPS[event.key], board.grid];
    const { row, column } = placeOf(cell, size);
    if (step) cells[within(row + step[0], size) * size + within(column + step[1], size)].focus();
    else if (event.key === "Enter" || event.key === " ") event.repeat || choose(cell);
    else if (event.code === "KeyR") event.repeat || arranger.turn(cell);
    else if (event.key === "Escape") arranger.drop(null);
    else return;
    event.preventDefault();
  });
}

/**
 * @param {Board} board
 * @param {Event} event
 */
function cellOf({ cells }, { target }) {
  return cells.findIndex((cell) => target instanceof Node && cell.contains(target));
}

/**
 * @param {Board} board
 * @param {PointerEvent} event
 */
function cellAt({ field, grid: { size } }, { clientX, clientY }) {
  const box = field.getBoundingClientRect();
  const column = Math.floor(((clientX - box.x) / box.width) * size);
  const row = Math.floor(((clientY - box.y) / box.height) * size);
  return Math.min(row, column) >= 0 && Math.max(row, column) < size ? row * size + column : null;
}
