/** Drawing a tile from its figure: a coloured ground with shapes or digits on it. */

import { html, setVariables, svg } from "./dom.js";

/** @type {Record<string, (ink: string) => SVGElement>} In a square of side 100. */
const SHAPES = {
  disc: (fill) => svg("circle", { cx: 50, cy: 50, r: 40, fill, stroke: "#0008", "stroke-width": 2 }),
  dot: (fill) => svg("circle", { cx: 50, cy: 50, r: 13, fill }),
  ring: (stroke) => svg("circle", { cx: 50, cy: 50, r: 16, fill: "none", stroke, "stroke-width": 7 }),
  square: (fill) => svg("rect", { x: 14, y: 14, width: 72, height: 72, rx: 12, fill }),
  triangle: (ink) => svg("path", { d: "M50 34l17 29H33z", fill: ink, stroke: ink, "stroke-width": 6 }),
  cross: (stroke) => svg("path", { d: "M36 36l28 28m0-28L36 64", stroke, "stroke-width": 8 }),
  star: (fill) => svg("path", { d: "M50 17l8 22 23 1-18 14 6 23-19-13-19 13 6-23-18-14 23-1z", fill }),
};

/** @param {import("./protocol.js").Figure} figure */
export function drawFigure({ ground, marks }) {
  const drawn = marks.map(({ shape, text = "", ink }) =>
    shape ? SHAPES[shape](ink) : svg("text", { x: 50, y: 65, fill: ink }, text),
  );
  const figure = html(
    "span",
    { class: "figure", "aria-hidden": "true" },
    svg("svg", { viewBox: "0 0 100 100" }, ...drawn),
  );
  setVariables(figure, { ground });
  return figure;
}
