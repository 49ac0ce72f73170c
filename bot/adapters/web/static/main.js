/** The web board. It shows the views that the server sends and sends back presses, and knows the rules of no game. */

import { drawButtons } from "./buttons.js";
import { Connection } from "./connection.js";
import { credentials } from "./credentials.js";
import { byId } from "./dom.js";
import { announceEnd } from "./feedback.js";
import { dismiss, explain, refuse, save, showConnection, toast } from "./notices.js";
import { Panel } from "./panel.js";
import { drawReport } from "./report.js";
import { startSound } from "./sound.js";
import { Stage } from "./stage.js";
import { Study, TRY } from "./study.js";
import { startMiniApp } from "./telegram.js";
import { learnWords, recallWords, words } from "./words.js";

function join() {
  /** @type {import("./protocol.js").View | null} */
  let shown = null;
  const stage = new Stage(press);
  const panel = new Panel(press);
  const study = new Study({
    draw(view) {
      drawReport(view);
      stage.show(view);
    },
    settle: (data) => stage.settle(data),
    ask: (question) => connection.ask(question),
    press,
  });
  const connection = new Connection({
    welcomed: learnWords,
    viewed(view) {
      showConnection("live");
      // A tournament brings the next game by itself, and its clock does not wait for the standings to be closed.
      if (shown?.match !== view.match) dismiss();
      drawButtons(byId("controls"), view.controls, press);
      study.show(view);
      panel.show(view.panel);
      // A duel is won only when the other half has ended too.
      if (view.over && shown?.match === view.match && (!shown.over || shown.won !== view.won)) announceEnd(view.won);
      shown = view;
    },
    answered({ text, alert, file }, data) {
      stage.settle(data);
      document.body.dataset.busy = String(connection.busy);
      if (text) (alert ? explain : toast)(text);
      if (file) save(file.name, file.text);
    },
    studied: (frame) => study.hear(frame),
    refused: refuse,
    lost: () => showConnection("reconnecting"),
  });
  document.body.dataset.busy = String(connection.busy);
  showConnection("connecting");

  /** @param {string} data */
  function press(data) {
    if (data.startsWith(TRY)) return study.tryMove(data.slice(TRY.length));
    connection.press(data);
    document.body.dataset.busy = "true";
  }
}

recallWords();
startMiniApp();
startSound();
if (credentials()) join();
else refuse(words.uninvited);
