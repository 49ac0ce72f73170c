/** What the page says over the game: toasts, longer answers, the state of the connection and a final refusal. */

import { byId, setText } from "./dom.js";
import { words } from "./words.js";

const TOAST_MS = 2500;
const MS_A_LETTER = 40;

let fading = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => setText(byId("toast"), ""), TOAST_MS + MS_A_LETTER * text.length);
}

/** @param {string} text */
export function explain(text) {
  byId("alert-text").textContent = text;
  /** @type {HTMLDialogElement} */ (byId("alert")).showModal();
  // A Mini App's frame may not use `autofocus`.
  byId("alert").querySelector("button")?.focus();
}

export function dismiss() {
  /** @type {HTMLDialogElement} */ (byId("alert")).close();
}

/** @param {"connecting" | "reconnecting" | "live"} state */
export function showConnection(state) {
  document.body.dataset.connection = state;
  setText(byId("connection"), state === "live" ? "" : words[state]);
}

/** @param {string} text */
export function refuse(text) {
  document.body.dataset.connection = "refused";
  byId("game").hidden = true;
  setText(byId("connection"), "");
  setText(byId("refusal"), text);
}

/**
 * Hand a file to the browser's downloads.
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
