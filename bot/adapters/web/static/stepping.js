/** The buttons, keys and swipes that step through a game. */

import { byId } from "./dom.js";

/** @typedef {"first" | "back" | "next" | "last" | "mistake"} Step */

/** @type {Record<string, Step | undefined>} By a key's place, so that M works in every layout. */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  ArrowUp: "first",
  ArrowDown: "last",
  Home: "first",
  End: "last",
  KeyM: "mistake",
};
const SWIPE_PIXELS = 40;
/** On the board, a finger that takes longer is aiming a move. */
const FLICK_MS = 400;

/**
 * @param {() => boolean} studying
 * @param {Record<Step, () => void>} steps
 */
export function listenForSteps(studying, steps) {
  for (const [name, step] of Object.entries(steps)) byId(`step-${name}`).addEventListener("click", step);
  // On a cell, the board has taken the arrows for its cursor.
  addEventListener("keydown", (event) => {
    const name = KEYS[event.key] ?? KEYS[event.code];
    const elsewhere = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!name || !studying() || elsewhere || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    steps[name]();
  });
  listenForSwipes(studying, (leftwards) => steps[leftwards ? "next" : "back"]());
}

/**
 * @param {() => boolean} studying
 * @param {(leftwards: boolean) => void} swiped
 */
function listenForSwipes(studying, swiped) {
  /** @type {PointerEvent | null} */
  let down = null;
  const game = byId("game");
  game.addEventListener("pointerdown", (event) => {
    down = studying() && event.target instanceof Element && !event.target.closest("#study") ? event : null;
  });

  /** @param {PointerEvent} up */
  function lifted(up) {
    if (down?.pointerId !== up.pointerId || !(up.target instanceof Element)) return;
    const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
    const field = up.target.closest(".field");
    // A click leaves the focus on its cell, where the arrows would not step.
    if (field) setTimeout(() => field.querySelector(/** @type {"div"} */ (":focus"))?.blur());
    if (up.pointerType === "mouse" || Math.abs(across) < Math.max(SWIPE_PIXELS, 2 * Math.abs(along))) return;
    if (field && up.timeStamp - down.timeStamp > FLICK_MS) return;
    field?.dispatchEvent(new PointerEvent("pointercancel", { pointerId: up.pointerId }));
    swiped(across < 0);
  }
  game.addEventListener("pointerup", lifted, { capture: true });
}
