/** The server's buttons. */

import { html } from "./dom.js";
import { isDouble } from "./doubles.js";

/** @import { Button } from "./protocol.js" */

const ICON_AND_WORDS = /^([^\p{L}\p{N}\s]+)(?:\s+(.*))?$/u;

/**
 * Fill `row` with buttons. Those already there are relabelled, so that the keyboard's focus stays where it is.
 * @param {Element} row
 * @param {Button[]} buttons
 * @param {(data: string) => void} press
 */
export function drawButtons(row, buttons, press) {
  while (row.children.length > buttons.length) row.lastElementChild?.remove();
  for (const [place, { label, data, tone }] of buttons.entries()) {
    const element = row.children[place] ?? row.appendChild(makeButton(press));
    element.setAttribute("value", data);
    element.setAttribute("data-tone", tone);
    if (element.textContent === label) continue;
    const [, icon, text] = ICON_AND_WORDS.exec(label) ?? [];
    const parts = icon
      ? [html("span", { class: "icon" }, icon), ...(text ? [" ", html("span", {}, text)] : [])]
      : [label];
    element.replaceChildren(...parts);
  }
  // Some languages' words are too long for a phone. They are set smaller, and if that is not enough, broken.
  for (const fit of ["roomy", "small", "broken"]) {
    row.setAttribute("data-fit", fit);
    if (row.scrollWidth <= row.clientWidth) break;
  }
}

/** @param {(data: string) => void} press */
function makeButton(press) {
  const element = html("button", { type: "button" });
  element.addEventListener("click", (event) => {
    const byKey = event.detail === 0;
    if (byKey || !isDouble(event)) press(element.getAttribute("value") ?? "");
  });
  element.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return element;
}
