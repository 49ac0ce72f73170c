/**
 * Moving and turning ships. A ship is dragged, or selected and then sent to a cell; choosing it again turns it.
 * The server lists where each may lie.
 */

import { distance, placeOf, within } from "./cells.js";
import { toast } from "./notices.js";
import { berthOf, moor } from "./ships.js";
import { vibrate } from "./telegram.js";
import { words } from "./words.js";

/** @import { Ship } from "./protocol.js" */
/** @import { Berth } from "./ships.js" */

export class Arranger {
  /** @type {number | null} The cell by which the selected ship is held. */
  #grip = null;
  /** @type {Berth | null} Where it is shown while it is being moved. */
  #hover = null;
  /** @type {number | null} A cell of the ship that was moved last, for the Turn button. */
  #latest = null;
  #board;
  #send;

  /**
   * @param {import("./board.js").Board} board
   * @param {(ship: Ship, cells: number[]) => void} send
   */
  constructor(board, send) {
    this.#board = board;
    this.#send = send;
  }

  get active() {
    return this.#board.open && Boolean(this.#board.grid.play?.shipMove);
  }

  /** @param {number} cell */
  hasShipOn(cell) {
    return this.#shipOn(cell) !== undefined;
  }

  /**
   * Select the ship on `cell`, if there is one.
   * @param {number} cell
   */
  lift(cell) {
    if (!this.hasShipOn(cell)) return false;
    this.#grip = cell;
    this.#hover = null;
    vibrate("selection");
    this.draw();
    return true;
  }

  /**
   * Show the selected ship over `cell`, if one is selected.
   * @param {number | null} cell
   */
  aimAt(cell) {
    const ship = this.#shipOn(this.#grip);
    if (!ship) return cell !== null && this.hasShipOn(cell);
    this.#hover = cell === null ? null : this.#berthAt(ship, cell, berthOf(ship).down);
    this.draw();
    return true;
  }

  /**
   * A tap or a key on `cell`.
   * @param {number} cell
   * @returns {boolean} Whether it concerned a ship.
   */
  choose(cell) {
    const [selected, chosen] = [this.#shipOn(this.#grip), this.#shipOn(cell)];
    if (!selected || (chosen && chosen !== selected)) return this.lift(cell);
    if (cell === this.#grip && selected.cells.length > 1) this.turn(cell);
    else this.drop(cell);
    return true;
  }

  /**
   * Put the selected ship on `cell`, or with null back where it was.
   * @param {number | null} cell
   */
  drop(cell) {
    const ship = this.#shipOn(this.#grip);
    this.#settle(ship, ship && cell !== null ? this.#berthAt(ship, cell, berthOf(ship).down) : null);
  }

  /**
   * Turn a ship about `cell`, or as near to there as it fits. It is the selected one, else the one on `cell`, else
   * the one moved last, else the first.
   * @param {number | null} cell
   */
  turn(cell) {
    const first = this.#board.grid.ships[0]?.cells[0];
    this.#grip = [this.#grip, cell, this.#latest, first].find((held) => this.#shipOn(held)) ?? null;
    const ship = this.#shipOn(this.#grip);
    if (!ship || this.#grip === null) return;
    const { size } = this.#board.grid;
    const wanted = this.#berthAt(ship, cell ?? this.#grip, ship.cells.length > 1 && !berthOf(ship).down);
    const [nearest = wanted.first] = [...(wanted.down ? ship.down : ship.across)].sort(
      (one, other) => distance(one, wanted.first, size) - distance(other, wanted.first, size),
    );
    this.#settle(ship, { ...wanted, first: nearest });
  }

  /** Call it after the board is drawn. */
  draw() {
    const { grid, ships, cells } = this.#board;
    const selected = this.#shipOn(this.#grip);
    if (!selected) this.#grip = this.#hover = null;
    for (const [number, ship] of grid.ships.entries()) {
      const hover = ship === selected ? this.#hover : null;
      ships[number].classList.toggle("selected", ship === selected);
      ships[number].classList.toggle("misfit", hover !== null && !fits(ship, hover));
      moor(ships[number], hover ?? berthOf(ship), grid.size);
    }
    for (const [cell, element] of cells.entries()) {
      element.ariaSelected = this.active ? String(selected?.cells.includes(cell) ?? false) : null;
      element.classList.toggle("movable", this.hasShipOn(cell));
    }
  }

  /**
   * @param {Ship | undefined} ship
   * @param {Berth | null} berth
   */
  #settle(ship, berth) {
    this.#grip = this.#hover = null;
    if (ship && berth && fits(ship, berth)) {
      const cells = ship.cells.map((_, along) => berth.first + along * (berth.down ? this.#board.grid.size : 1));
      this.#latest = berth.first;
      if (cells.join() !== ship.cells.join()) this.#send(ship, cells);
    } else if (berth) {
      toast(words.misfit);
      vibrate("error");
    }
    this.draw();
  }

  /** @param {number | null} cell */
  #shipOn(cell) {
    return this.active && cell !== null ? this.#board.grid.ships.find((ship) => ship.cells.includes(cell)) : undefined;
  }

  /**
   * Where the ship lies when the part by which it is held is on `cell`, pushed back from the board's edges.
   * @param {Ship} ship
   * @param {number} cell
   * @param {boolean} down
   * @returns {Berth}
   */
  #berthAt({ cells }, cell, down) {
    const [{ size }, { length }] = [this.#board.grid, cells];
    const along = cells.indexOf(this.#grip ?? cells[0]);
    const { row, column } = placeOf(cell, size);
    const first = down
      ? within(row - along, size, length) * size + column
      : row * size + within(column - along, size, length);
    return { first, length, down };
  }
}

/**
 * @param {Ship} ship
 * @param {Berth} berth
 */
function fits(ship, { first, down }) {
  return (down ? ship.down : ship.across).includes(first);
}
