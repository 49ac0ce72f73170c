/** Drawing a warship from above. */

import { placeOf } from "./cells.js";
import { setVariables, svg } from "./dom.js";

/** @typedef {{first: number, length: number, down: boolean}} Berth Where a ship lies. */

/**
 * @param {import("./protocol.js").Ship} ship
 * @returns {Berth}
 */
export function berthOf({ cells }) {
  return { first: cells[0], length: cells.length, down: cells[1] > cells[0] + 1 };
}

/** @param {number} length In cells, each 100 units long. The bow points right. */
export function drawShip(length) {
  const end = 100 * length;
  const bow = length > 1 ? 78 : 46;
  /** @param {number} inset */
  const outline = (inset) => {
    const [top, bottom, stern, tip] = [
      (length > 1 ? 15 : 24) + inset,
      (length > 1 ? 85 : 76) - inset,
      7 + inset,
      end - 3 - 2 * inset,
    ];
    const side = `H${end - bow}Q${end - bow / 3} ${top} ${tip} 50Q${end - bow / 3} ${bottom} ${end - bow} ${bottom}`;
    return `M${stern + 18} ${top}${side}H${stern + 18}Q${stern} ${bottom} ${stern} 50T${stern + 18} ${top}z`;
  };
  const ship = svg(
    "svg",
    { class: "ship", viewBox: `0 0 ${end} 100` },
    svg("path", { class: "hull", d: outline(0) }),
    svg("path", { class: "deck", d: outline(7) }),
    ...fittings(length),
  );
  setVariables(ship, { length });
  return ship;
}

/** @param {number} length */
function fittings(length) {
  if (length === 1) return [cabin(28, 30, 12)];
  if (length === 2) return [cabin(30, 62, 17), funnel(50), turret(128, 1)];
  const middle = 100 * length - 205;
  const funnels = Array.from({ length: length - 2 }, (_, number) => funnel(122 + 42 * number));
  const bridge = length > 3 ? [cabin(205, 26, 26)] : [];
  const forward = length > 3 ? [turret(266, 1), turret(326, 1)] : [turret(224, 1)];
  return [turret(62, -1), cabin(96, Math.min(middle, 140), 19), ...funnels, ...bridge, ...forward];
}

/**
 * @param {number} x
 * @param {number} width
 * @param {number} half Of its beam.
 */
function cabin(x, width, half) {
  const glass = svg("path", { class: "glass", d: `M${x + width - 8} ${55 - half}v${2 * half - 10}` });
  return svg("g", {}, svg("rect", { class: "cabin", x, y: 50 - half, width, height: 2 * half, rx: 8 }), glass);
}

/** @param {number} cx */
function funnel(cx) {
  return svg("ellipse", { class: "funnel", cx, cy: 50, rx: 12, ry: 9 });
}

/**
 * @param {number} cx
 * @param {number} facing 1 for forward, -1 for aft.
 */
function turret(cx, facing) {
  const guns = svg("path", { class: "guns", d: `M${cx} 44h${34 * facing}M${cx} 56h${34 * facing}` });
  return svg("g", {}, guns, svg("circle", { class: "cabin", cx, cy: 50, r: 16 }));
}

/**
 * @param {SVGElement} ship
 * @param {Berth} berth
 * @param {number} size
 */
export function moor(ship, { first, down }, size) {
  setVariables(ship, { ...placeOf(first, size), heading: down ? "90deg" : "0deg" });
}
