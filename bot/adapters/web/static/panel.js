/** A menu, a question, a challenge or a review: a sheet over the board on a phone, and beside it on a desktop. */

import { drawButtons } from "./buttons.js";
import { byId, html, setText } from "./dom.js";
import { isDouble } from "./doubles.js";

export class Panel {
  #element = byId("panel");
  /** @type {string | undefined} The data of the button that closes it. */
  #back;
  /** @type {Element | null} What had the focus before it opened. */
  #opener = null;
  #press;

  /** @param {(data: string) => void} press */
  constructor(press) {
    this.#press = press;
    const goBack = () => this.#back && press(this.#back);
    byId("scrim").addEventListener("click", (event) => isDouble(event) || goBack());
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.repeat && !document.querySelector("dialog[open]")) goBack();
    });
    // Tabbing onto something that the sheet covers would lose the cursor.
    byId("game").addEventListener("focusin", ({ target }) => {
      const covering = byId("scrim").offsetWidth > 0;
      if (covering && target instanceof Node && !this.#element.contains(target)) this.#element.focus();
    });
  }

  /** @param {import("./protocol.js").Panel | null} panel */
  show(panel) {
    const element = this.#element;
    const [wasOpen, hadFocus] = [!element.hidden, element.contains(document.activeElement)];
    const buttonsBefore = element.querySelectorAll("button").length;
    element.hidden = byId("scrim").hidden = panel === null;
    this.#back = panel?.rows.flat().find((button) => button.back)?.data;
    if (!panel) {
      if (hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
      return;
    }
    this.#fill(panel);
    if (!wasOpen) this.#opener = document.activeElement;
    // Another menu has other meanings in the same places, so a second Enter must not find one under the cursor.
    const anotherMenu = panel.rows.flat().length !== buttonsBefore;
    if (!wasOpen || (hadFocus && (anotherMenu || !element.contains(document.activeElement)))) element.focus();
  }

  /** @param {import("./protocol.js").Panel} panel */
  #fill({ text, picture, rows }) {
    const [image, list] = [byId("panel-picture"), byId("panel-rows")];
    setText(byId("panel-text"), text);
    image.hidden = picture === null;
    if (picture && picture !== image.getAttribute("src")) image.setAttribute("src", picture);
    while (list.children.length > rows.length) list.lastElementChild?.remove();
    for (const [place, row] of rows.entries()) {
      drawButtons(list.children[place] ?? list.appendChild(html("div")), row, this.#press);
    }
  }
}
