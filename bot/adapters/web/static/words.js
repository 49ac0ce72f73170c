/** The page's own words, which the server sends in the player's language. */

import { byId } from "./dom.js";
import { forThisTab } from "./storage.js";

/** @type {Record<string, string>} Only those that can be needed before the server has spoken. */
export const words = {
  connecting: "Connecting…",
  reconnecting: "Connection lost. Reconnecting…",
  uninvited: "Press Open under a game in the chat to see it here.",
};

/** @param {{language: string, words: Record<string, string>}} wording */
export function learnWords(wording) {
  forThisTab.set("wording", { language: wording.language, words: wording.words });
  Object.assign(words, wording.words);
  document.documentElement.lang = wording.language.replace("_", "-");
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = words[element.getAttribute("data-word") ?? ""];
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = words[element.getAttribute("data-label") ?? ""];
    Object.assign(element, { ariaLabel: label, title: label });
  }
  byId("sound").setAttribute("aria-label", words.sound);
  byId("panel").setAttribute("aria-label", words.menu);
}

export function recallWords() {
  const kept = forThisTab.get("wording");
  if (kept) learnWords(kept);
}
