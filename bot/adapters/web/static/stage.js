/** The boards of a match, and the moves made on them. A move is shown at once, until the server has its say. */

import { Arranger } from "./arranger.js";
import { Board } from "./board.js";
import { nameOf } from "./cells.js";
import { byId } from "./dom.js";
import { announceTiles } from "./feedback.js";
import { listen } from "./input.js";
import { fit } from "./layout.js";
import { hideLoupe } from "./loupe.js";

/** @import { Grid, Ship, View } from "./protocol.js" */

export class Stage {
  #element = byId("stage");
  /** @type {{board: Board, arranger: Arranger}[]} */
  #parts = [];
  /** @type {View | null} */
  #view = null;
  /** @type {{data: string, board: Board, cell: number | null, expected: Grid | null} | null} */
  #sent = null;
  /** @type {number[]} In a game for one, taps made while an earlier one is on its way. */
  #queued = [];
  #press;

  /** @param {(data: string) => void} press */
  constructor(press) {
    this.#press = press;
    new ResizeObserver(() => this.#fit()).observe(this.#element);
    byId("turn").addEventListener("click", () => this.#parts[0]?.arranger.turn(null));
  }

  /** @param {View} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    if (this.#sent && view.version !== before?.version) Object.assign(this.#sent, { cell: null, expected: null });
    if (!before || shapeOf(before) !== shapeOf(view)) this.#build(view.grids);
    this.#draw();
  }

  /**
   * The server has answered a press.
   * @param {string} data
   */
  settle(data) {
    if (this.#sent?.data !== data) return;
    const { board } = this.#sent;
    this.#sent = null;
    this.#draw();
    while (!this.#sent && this.#queued.length > 0) this.#play(board, this.#queued.splice(0, 1)[0]);
  }

  /** @param {Grid[]} grids */
  #build(grids) {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#sent = null;
    this.#queued = [];
    hideLoupe();
    this.#parts = grids.map((grid) => {
      const board = new Board(grid);
      const arranger = new Arranger(board, (ship, cells) => this.#moveShip(board, ship, cells));
      listen(board, arranger, (cell) => this.#play(board, cell));
      return { board, arranger };
    });
    this.#element.replaceChildren(...this.#parts.map(({ board }) => board.element));
    this.#fit();
    if (hadFocus) this.#parts[0]?.board.cells.find((cell) => cell.tabIndex === 0)?.focus();
  }

  #fit() {
    const boards = this.#parts.map(({ board }) => board);
    fit(this.#element, boards);
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const appeared = this.#parts.flatMap(({ board, arranger }, number) => {
      const sent = this.#sent?.board === board ? this.#sent : null;
      const tiles = board.draw(sent?.expected ?? view.grids[number], {
        hint: number === 0 ? view.hint : null,
        open: !this.#sent || view.players.length === 1,
        waiting: sent ? [sent.cell ?? [], this.#queued].flat() : [],
      });
      arranger.draw();
      return tiles;
    });
    this.#element.ariaBusy = String(this.#sent !== null);
    announceTiles(appeared);
  }

  /**
   * @param {Board} board
   * @param {number} cell
   */
  #play(board, cell) {
    const { grid } = board;
    if (!grid.play) return;
    const data = grid.play.move.replace("{}", nameOf(cell, grid.size));
    if (board.open && grid.play.barred.includes(cell)) this.#press(data);
    if (!board.allows(cell)) return;
    if (this.#sent) {
      this.#queued.push(cell);
      this.#draw();
      return;
    }
    const cells = [...grid.cells];
    for (const [changed, tile] of board.changesOf(cell)) cells[changed] = tile;
    const expected = { ...grid, cells, last: cell, play: { ...grid.play, changes: {}, perhaps: {} } };
    this.#send({ data, board, cell, expected });
  }

  /**
   * @param {Board} board
   * @param {Ship} ship
   * @param {number[]} cells
   */
  #moveShip(board, ship, cells) {
    const { grid } = board;
    if (!grid.play?.shipMove) return;
    const names = [ship.cells[0], cells[0], cells[cells.length - 1]].map((cell) => nameOf(cell, grid.size));
    const data = names.reduce((template, name) => template.replace("{}", name), grid.play.shipMove);
    const ships = grid.ships.map((other) => (other === ship ? { ...ship, cells } : other));
    this.#send({ data, board, cell: null, expected: { ...grid, ships } });
  }

  /** @param {{data: string, board: Board, cell: number | null, expected: Grid}} move */
  #send(move) {
    this.#sent = move;
    this.#press(move.data);
    this.#draw();
  }
}

/**
 * Views of the same shape share their boards' elements.
 * @param {View} view
 */
function shapeOf({ match, grids }) {
  return JSON.stringify([match, grids.map(({ name, size, surface, minor }) => [name, size, surface, minor])]);
}
