/** The players' clocks. They tick here, and only the server drops a flag. */

import { html, setText } from "./dom.js";

/** @import { Clock } from "./protocol.js" */

const LOW_SECONDS = 10;
const TICK_MS = 100;

/**
 * An element that counts down by itself, for as long as it is on the page.
 * @param {Clock} clock
 */
export function drawClock({ seconds, running, grace }) {
  const element = html("b", {
    class: "clock",
    role: "timer",
    "data-running": String(running),
    "data-grace": String(grace),
  });
  const began = performance.now();
  function show() {
    const left = Math.max(0, seconds - (running ? (performance.now() - began) / 1000 : 0));
    const whole = Math.ceil(left);
    setText(element, `${grace ? "⏳" : ""}${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`);
    element.dataset.low = String(left <= LOW_SECONDS);
    if (running && left > 0) setTimeout(() => element.isConnected && show(), TICK_MS);
  }
  show();
  return element;
}
