/** The words round the board: the title, the players, and how the game stands. */

import { drawClock } from "./clocks.js";
import { byId, html, setText } from "./dom.js";
import { words } from "./words.js";

/** @import { View } from "./protocol.js" */

/** @param {View} view */
export function drawReport(view) {
  const [grid] = view.grids;
  const { game, match, version, over, won } = view;
  Object.assign(byId("game").dataset, { game, match, version, over, won });
  Object.assign(byId("game").dataset, { grids: view.grids.length, players: view.players.length });
  const due = view.players.some((player) => player.you && player.due);
  document.title = `${due && view.players.length > 1 ? "● " : ""}${view.title} · Tabletap`;
  setText(byId("title"), view.title);
  byId("watching").hidden = view.seat !== null;
  byId("arranging").hidden = !view.setup || view.seat === null;
  byId("turn").ariaDisabled = String(!grid?.play?.shipMove);
  byId("players").replaceChildren(...view.players.map((player, seat) => drawPlayer(player, grid?.scores[seat])));
  // Once the players have sides, they, the scores and the captions already say what the headline does.
  setText(byId("headline"), over || view.players.every(({ side }) => side) ? "" : view.headline);
  setText(byId("news"), view.news);
  const status = byId("status");
  const lines = [...view.status.slice(-1), ...view.status.slice(0, -1)];
  if (status.textContent !== lines.join("")) status.replaceChildren(...lines.map((line) => html("p", {}, line)));
}

/**
 * @param {View["players"][number]} player
 * @param {number | undefined} score
 */
function drawPlayer({ side, name, due, you, clock }, score) {
  return html(
    "li",
    { class: due ? "player due" : "player" },
    side && html("span", { class: "side" }, side),
    html("bdi", { class: "name" }, name),
    you && !clock ? html("small", {}, words.you) : "",
    due ? html("span", { class: "unseen" }, words.due) : "",
    score === undefined ? "" : html("b", { class: "score" }, String(score)),
    clock ? drawClock(clock) : "",
  );
}
