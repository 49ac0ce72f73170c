/** The socket. It reconnects by itself, and sends each press until it is answered, always under the same id. */

import { credentials, forgetSession, keepSession, resumed } from "./credentials.js";
import { forThisTab } from "./storage.js";

/** @import { Answer, Frame, Question, Ranking, Tried, View, Welcome } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(welcome: Welcome) => void} welcomed
 * @property {(view: View) => void} viewed
 * @property {(answer: Answer, data: string) => void} answered
 * @property {(frame: Tried | Ranking) => void} studied
 * @property {(text: string) => void} refused
 * @property {() => void} lost
 */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;
/** A dead network closes nothing, so a silence this long after a hello or a press counts as a lost connection. */
const PATIENCE_MS = 8000;
/** The server takes 20 frames a second. */
const GAP_MS = 60;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{id: string, data: string}[]} The first is in flight. */
  #presses = (resumed && forThisTab.get("presses")) || [];
  #welcomed = false;
  #refused = false;
  #failures = 0;
  #sentAt = 0;
  /** The one thing that is waited for: the time to reconnect, to send, or to give up. */
  #timer = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    forThisTab.set("presses", this.#presses);
    const hurry = () => !this.#socket && !this.#refused && this.#open();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
    addEventListener("offline", () => this.#socket && this.#lose());
    this.#open();
  }

  /** Whether any press is still unanswered. */
  get busy() {
    return this.#presses.length > 0;
  }

  /** @param {string} data */
  press(data) {
    if (this.#presses.some((press) => press.data === data)) return;
    const id = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36).padStart(7, "0"));
    this.#presses.push({ id: id.join(""), data });
    forThisTab.set("presses", this.#presses);
    if (this.#welcomed && this.#presses.length === 1) this.#sendNext();
  }

  /**
   * Unlike a press, a question is not kept. Whoever still wants its answer asks again after the next view.
   * @param {Question} question
   */
  ask(question) {
    if (this.#welcomed) this.#socket?.send(JSON.stringify(question));
  }

  #open() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => this.#send({ type: "hello", ...credentials(), locale: navigator.language });
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#after(PATIENCE_MS, () => this.#lose());
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") {
      this.#welcomed = true;
      keepSession(frame.session);
      this.#listener.welcomed(frame);
      this.#sendNext();
    } else if (frame.type === "view") {
      this.#failures = 0;
      this.#listener.viewed(frame);
    } else if (frame.type === "position" || frame.type === "ranking") {
      this.#listener.studied(frame);
    } else if (frame.type === "refused") {
      this.#refused = true;
      this.#close();
      forgetSession();
      this.#listener.refused(frame.text);
    } else if (frame.id === this.#presses[0]?.id) {
      const [{ data }] = this.#presses.splice(0, 1);
      forThisTab.set("presses", this.#presses);
      this.#sendNext();
      this.#listener.answered(frame, data);
    }
  }

  #sendNext() {
    clearTimeout(this.#timer);
    if (!this.busy) return;
    const wait = this.#sentAt + GAP_MS - performance.now();
    if (wait > 0) this.#after(wait, () => this.#sendNext());
    else this.#send({ type: "press", ...this.#presses[0] });
  }

  /** @param {object} frame */
  #send(frame) {
    this.#sentAt = performance.now();
    this.#socket?.send(JSON.stringify(frame));
    this.#after(PATIENCE_MS, () => this.#lose());
  }

  #lose() {
    this.#close();
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // At random, so that a restarted server does not meet all its pages at once.
    this.#after(delay * (0.5 + Math.random() / 2), () => this.#open());
    this.#listener.lost();
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#welcomed = false;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
