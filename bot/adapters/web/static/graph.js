/** Who was ahead after each move. A tap or a drag on it goes to that move. */

import { byId, html, setVariables, svg } from "./dom.js";

/** @import { Study } from "./protocol.js" */

/** A tap this near to a mistake means the mistake. */
const SNAP_PIXELS = 10;

export class Graph {
  #element = byId("graph");
  #moves = 1;
  /** @type {number[]} */
  #mistakes = [];

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    const element = this.#element;
    let start = 0;
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      start = event.clientX;
      goTo(this.#stepAt(event, SNAP_PIXELS));
    });
    element.addEventListener("pointermove", (event) => {
      if (!element.hasPointerCapture(event.pointerId) || Math.abs(event.clientX - start) < SNAP_PIXELS / 2) return;
      start = Number.POSITIVE_INFINITY;
      goTo(this.#stepAt(event, 0));
    });
  }

  /**
   * The first seat's share is filled from the bottom, in the colour that it ended with.
   * @param {Study} study
   */
  draw({ moves, chances, mistakes, sides, accuracy }) {
    this.#moves = moves.length;
    this.#mistakes = mistakes.map(({ number }) => number);
    const points = (chances ?? []).map((chance, step) => `${step},${1 - chance}`);
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${moves.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      ...(chances
        ? [
            svg("rect", { width: moves.length, height: 1, class: `side-${sides[1]}` }),
            svg("path", { d: `M0,1 ${points.join(" ")} V1 Z`, class: `side-${sides[0]}` }),
            svg("path", { d: `M0,0.5 H${moves.length}`, class: "even" }),
            svg("path", { d: `M${points.join(" ")}`, class: "curve" }),
            svg("path", { d: this.#mistakes.map((number) => `M${points[number]} h0`).join(" "), class: "mistakes" }),
          ]
        : []),
    );
    this.#element.replaceChildren(picture);
    this.#element.ariaValueMax = String(moves.length);
    byId("accuracy").replaceChildren(...(chances ? accuracy : []).map((text) => html("span", {}, text)));
  }

  /**
   * @param {number} step
   * @param {string} spoken
   */
  point(step, spoken) {
    setVariables(this.#element, { at: step / this.#moves });
    Object.assign(this.#element, { ariaValueNow: String(step), ariaValueText: spoken });
  }

  /**
   * @param {PointerEvent} event
   * @param {number} snap In pixels.
   */
  #stepAt({ clientX }, snap) {
    const box = this.#element.getBoundingClientRect();
    const exact = ((clientX - box.x) / box.width) * this.#moves;
    const [nearest] = [...this.#mistakes].sort((one, other) => Math.abs(one - exact) - Math.abs(other - exact));
    return (Math.abs(nearest - exact) * box.width) / this.#moves <= snap ? nearest : Math.round(exact);
  }
}
