/** Cells of a square board, numbered in reading order. */

/**
 * @param {number} cell
 * @param {number} size
 */
export function placeOf(cell, size) {
  return { row: Math.floor(cell / size), column: cell % size };
}

/** @param {number} column */
export function letterOf(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/**
 * @param {number} cell
 * @param {number} size
 */
export function nameOf(cell, size) {
  const { row, column } = placeOf(cell, size);
  return `${letterOf(column)}${row + 1}`;
}

/**
 * How many cells apart two are, in a straight line.
 * @param {number} one
 * @param {number} other
 * @param {number} size
 */
export function distance(one, other, size) {
  const [from, to] = [placeOf(one, size), placeOf(other, size)];
  return Math.hypot(from.row - to.row, from.column - to.column);
}

/**
 * The nearest line to `line` from which `span` cells fit on the board.
 * @param {number} line
 * @param {number} size
 */
export function within(line, size, span = 1) {
  return Math.max(0, Math.min(line, size - span));
}
