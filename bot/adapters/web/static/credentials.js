/** Who the page says it is: a link's secret or Telegram's signed data at first, and then the session they bought. */

import { forThisTab } from "./storage.js";

const fragment = new URLSearchParams(location.hash.slice(1));
const link = fragment.get("link");
const telegram = fragment.get("tgWebAppData");
const open = new URLSearchParams(location.search).get("open");
const launch = telegram ? JSON.stringify([telegram, open]) : null;

if (link) history.replaceState(null, "", location.pathname + location.search);
// A second link opened in the same tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

/** @type {{token: string, launch: string | null} | null} */
let session = forThisTab.get("session");
if (link || (launch && launch !== session?.launch)) forgetSession();

/** Whether this is a reload of a page that already had a session. */
export const resumed = session !== null;

/** The proof to send in a socket's first frame, or null if the page has none. */
export function credentials() {
  if (session) return { session: session.token };
  if (link) return { link };
  return telegram ? { telegram, open } : null;
}

/** @param {string} token */
export function keepSession(token) {
  session = { token, launch };
  forThisTab.set("session", session);
}

export function forgetSession() {
  session = null;
  forThisTab.set("session", null);
}
