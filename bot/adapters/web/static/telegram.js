/** The bridge to Telegram, when the page is a Mini App. Elsewhere it does nothing. */

import { setVariables } from "./dom.js";

const TELEGRAM_WEB = "https://web.telegram.org";
const SIDES = ["top", "right", "bottom", "left"];

const launch = new URLSearchParams(location.hash.slice(1));
const inside = launch.has("tgWebAppData");
const root = document.documentElement;
/** @type {Window & {TelegramWebviewProxy?: {postEvent(name: string, json: string): void}}} */
const host = window;

/**
 * A client ignores an event that is newer than itself.
 * @param {string} eventType
 * @param {object} eventData
 */
function post(eventType, eventData = {}) {
  if (!inside) return;
  if (host.TelegramWebviewProxy) host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), TELEGRAM_WEB);
}

/**
 * @param {string} name
 * @param {any} data
 */
function receiveEvent(name, data) {
  if (name === "theme_changed") adoptTheme(data?.theme_params);
  if (name === "safe_area_changed") keepClear("device", data);
  if (name === "content_safe_area_changed") keepClear("client", data);
}

/**
 * @param {string} owner
 * @param {Record<string, number> | undefined} insets
 */
function keepClear(owner, insets) {
  for (const side of SIDES) setVariables(root, { [`${owner}-${side}`]: `${Number(insets?.[side]) || 0}px` });
}

/** @param {Record<string, string> | undefined} theme */
function adoptTheme(theme) {
  const [paper, ink] = [theme?.bg_color ?? "", theme?.text_color ?? ""];
  const isColour = /^#[\da-f]{6}$/i;
  if (!isColour.test(paper)) return;
  const [red, green, blue] = [1, 3, 5].map((start) => Number.parseInt(paper.slice(start, start + 2), 16));
  root.dataset.theme = 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "dark" : "light";
  setVariables(root, { paper, ink: isColour.test(ink) ? ink : "" });
}

/** @param {unknown} json */
function parse(json) {
  try {
    return JSON.parse(String(json));
  } catch {
    return null;
  }
}

export function startMiniApp() {
  if (!inside) return;
  Object.assign(window, { Telegram: { WebView: { receiveEvent } }, TelegramGameProxy: { receiveEvent } });
  addEventListener("message", (event) => {
    const message = event.source === parent && event.origin === TELEGRAM_WEB ? parse(event.data) : null;
    if (message) receiveEvent(message.eventType, message.eventData);
  });
  adoptTheme(parse(launch.get("tgWebAppThemeParams")));
  post("web_app_ready");
  post("web_app_expand");
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  post("web_app_request_safe_area");
  post("web_app_request_content_safe_area");
}

/** @param {"light" | "medium" | "heavy" | "success" | "error" | "selection"} feel */
export function vibrate(feel) {
  const event = "web_app_trigger_haptic_feedback";
  if (feel === "selection") post(event, { type: "selection_change" });
  else if (feel === "success" || feel === "error") post(event, { type: "notification", notification_type: feel });
  else post(event, { type: "impact", impact_style: feel });
}
