/** One grid on the page: its cells, coordinates, ships and marks. Its elements last as long as the match does. */

import { distance, letterOf, nameOf, placeOf } from "./cells.js";
import { html, setText, setVariables } from "./dom.js";
import { drawFigure } from "./figures.js";
import { berthOf, drawShip, moor } from "./ships.js";
import { words } from "./words.js";

/** @import { Change, Grid, Tile } from "./protocol.js" */

export class Board {
  /** @type {string[]} What each cell shows, to tell what has changed. */
  #shown = [];
  /** @type {HTMLElement[]} The cells that carry a preview. */
  #previewed = [];
  /** @type {number | null} */
  #aim = null;
  /** @type {SVGElement[]} In the order of the grid's ships. */
  ships = [];
  /** Whether the player may act on it now. */
  open = false;

  /** @param {Grid} grid */
  constructor(grid) {
    const { size } = grid;
    const lines = Array.from({ length: size }, (_, line) => line);
    this.grid = grid;
    this.cells = grid.cells.map((_, cell) => makeCell(cell, size));
    this.cells[Math.floor(size / 2) * (size + 1)].tabIndex = 0;
    const rows = lines.map((row) => html("div", { role: "row" }, ...this.cells.slice(row * size, (row + 1) * size)));
    this.field = html("div", { class: "field", role: "grid" }, ...rows);
    this.letters = lines.map((column) => html("span", {}, letterOf(column)));
    this.numbers = lines.map((row) => html("span", {}, String(row + 1)));
    this.fleet = html("div", { class: "fleet", "aria-hidden": "true" });
    this.caption = html("p", { class: "caption" });
    this.frame = html(
      "div",
      { class: "frame" },
      html("div", { class: "letters", "aria-hidden": "true" }, ...this.letters),
      html("div", { class: "numbers", "aria-hidden": "true" }, ...this.numbers),
      html("div", { class: "ground" }, this.fleet, this.field),
    );
    this.element = html("div", { class: `board ${grid.surface}`, "data-grid": grid.name }, this.caption, this.frame);
    this.element.classList.toggle("minor", grid.minor);
    setVariables(this.element, { size });
  }

  /** @param {number} cell */
  allows(cell) {
    return this.open && (this.grid.play?.legal?.includes(cell) ?? true);
  }

  /**
   * What a move on `cell` is sure to change.
   * @param {number} cell
   * @returns {Change[]}
   */
  changesOf(cell) {
    const { play, size } = this.grid;
    const changes = play?.changes[nameOf(cell, size)] ?? [];
    return play && play.placed !== null ? [[cell, play.placed], ...changes] : changes;
  }

  /**
   * @param {Grid} grid
   * @param {{hint: string | null, open: boolean, waiting: number[]}} marks `waiting` has moves not yet confirmed.
   * @returns {Tile[]} The tiles that have appeared since the last drawing.
   */
  draw(grid, { hint, open, waiting }) {
    this.grid = grid;
    this.open = open && grid.play !== null;
    this.element.classList.toggle("open", this.open);
    this.field.setAttribute("aria-label", grid.caption || grid.title);
    setText(this.caption, grid.caption);
    const appeared = [];
    for (const [cell, element] of this.cells.entries()) {
      const [name, tile] = [nameOf(cell, grid.size), grid.tiles[grid.cells[cell]]];
      if (this.#setTile(cell, tile)) appeared.push(tile);
      const marks = {
        last: cell === grid.last,
        line: grid.line.includes(cell),
        legal: this.allows(cell) && grid.play?.few === true,
        hint: name === hint,
      };
      const spoken = Object.entries(marks).flatMap(([mark, on]) =>
        element.classList.toggle(mark, on) ? words[mark] : [],
      );
      element.classList.toggle("waiting", waiting.includes(cell));
      element.setAttribute("aria-label", [name, tile.name, ...spoken].join(", "));
      element.setAttribute("aria-disabled", String(!this.allows(cell) && !(this.open && grid.play?.shipMove)));
      if (marks.line) setVariables(element, { order: grid.line.indexOf(cell) });
    }
    this.#drawShips(appeared.length > 0);
    this.aimAt(this.#aim);
    return appeared;
  }

  /**
   * Mark the cell under the finger or the cursor, and what a move there would do.
   * @param {number | null} cell
   */
  aimAt(cell) {
    const { size, play, tiles } = this.grid;
    this.#aim = cell;
    for (const element of this.#previewed.splice(0)) {
      element.classList.remove("aimed", "affected");
      element.querySelector(".preview")?.remove();
    }
    const place = cell !== null && this.allows(cell) ? placeOf(cell, size) : null;
    for (const [column, letter] of this.letters.entries()) letter.classList.toggle("lit", column === place?.column);
    for (const [row, number] of this.numbers.entries()) number.classList.toggle("lit", row === place?.row);
    this.element.classList.toggle("aiming", place !== null);
    if (cell === null || place === null) return;
    setVariables(this.element, { "aim-row": place.row, "aim-column": place.column });
    this.cells[cell].classList.add("aimed");
    this.#previewed.push(this.cells[cell]);
    for (const [changed, number] of this.changesOf(cell)) {
      const { art = "", figure } = tiles[number];
      this.#preview(changed, html("span", { "data-art": art }, figure ? drawFigure(figure) : ""));
    }
    for (const unsure of play?.perhaps[nameOf(cell, size)] ?? []) {
      this.#preview(unsure, html("span", { class: "unsure" }, "?"));
    }
  }

  /**
   * @param {number} cell
   * @param {HTMLElement} preview
   */
  #preview(cell, preview) {
    preview.classList.add("preview");
    preview.setAttribute("aria-hidden", "true");
    this.cells[cell].classList.add("affected");
    this.cells[cell].append(preview);
    this.#previewed.push(this.cells[cell]);
  }

  /**
   * @param {number} cell
   * @param {Tile} tile
   * @returns {boolean} Whether it took the place of a different one.
   */
  #setTile(cell, tile) {
    const [element, before, now] = [this.cells[cell], this.#shown[cell], tile.art ?? JSON.stringify(tile.figure)];
    if (now === before) return false;
    this.#shown[cell] = now;
    // A new element starts its animation afresh.
    const piece = html("span", { class: "piece" }, tile.figure ? drawFigure(tile.figure) : "");
    if (tile.art) piece.dataset.art = tile.art;
    if (before !== undefined) {
      piece.classList.add(["empty", "forbidden"].includes(before) ? "arrived" : "turned");
      setVariables(piece, { distance: distance(cell, this.grid.last ?? cell, this.grid.size) });
    }
    element.firstElementChild?.replaceWith(piece);
    return before !== undefined;
  }

  /**
   * A ship that has moved keeps its element, and so glides to its new place.
   * @param {boolean} live Whether the player is seeing this happen, and not just arriving.
   */
  #drawShips(live) {
    const spare = new Set(this.ships);
    /** @param {(element: SVGElement) => boolean} suits */
    const take = (suits) => {
      const found = [...spare].find(suits);
      if (found) spare.delete(found);
      return found;
    };
    const unmoved = this.grid.ships.map(({ cells }) => take((element) => element.dataset.cells === cells.join()));
    this.ships = this.grid.ships.map((ship, number) => {
      const { length } = ship.cells;
      const element = unmoved[number] ?? take((other) => other.dataset.length === String(length)) ?? drawShip(length);
      Object.assign(element.dataset, { cells: ship.cells.join(), length });
      if (live && ship.sunk && !element.classList.contains("sunk")) element.classList.add("sinking");
      element.classList.toggle("sunk", ship.sunk);
      moor(element, berthOf(ship), this.grid.size);
      if (!element.parentNode) this.fleet.append(element);
      return element;
    });
    for (const element of spare) element.remove();
  }
}

/**
 * @param {number} cell
 * @param {number} size
 */
function makeCell(cell, size) {
  const { row, column } = placeOf(cell, size);
  const attributes = { class: "cell", role: "gridcell", tabindex: "-1", "data-cell": nameOf(cell, size) };
  const element = html("div", attributes, html("span"));
  const stars = [3, size - 4];
  const places = {
    top: row === 0,
    bottom: row === size - 1,
    left: column === 0,
    right: column === size - 1,
    star: (stars.includes(row) && stars.includes(column)) || 2 * cell === size * size - 1,
  };
  for (const [place, is] of Object.entries(places)) element.classList.toggle(place, is);
  return element;
}
