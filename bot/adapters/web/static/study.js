/** A finished game on the real board: step through it, try other moves, and see the engine's best. */

import { drawButtons } from "./buttons.js";
import { byId, html, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { toast } from "./notices.js";
import { listenForSteps } from "./stepping.js";

/** @import { Candidate, Position, Question, Ranking, Tried, View } from "./protocol.js" */

/** Begins the data of a move that is to be tried. */
export const TRY = "try ";
/** Someone who is stepping quickly does not want the engine's opinion of each position on the way. */
const DWELL_MS = 250;

/**
 * @typedef {object} Page
 * @property {(view: View) => void} draw
 * @property {(data: string) => void} settle Tell the board that a move made on it has been dealt with.
 * @property {(data: string) => void} press
 * @property {(question: Question) => void} ask
 */

export class Study {
  /** @type {View | null} */
  #view = null;
  #step = 0;
  /** @type {{move: string, position: Position}[]} Tried from `#step`. The board shows the first `#depth` of them. */
  #tried = [];
  #depth = 0;
  /** @type {string | null} A move that the server has yet to allow. */
  #trying = null;
  /** @type {Map<string, Candidate[]>} */
  #rankings = new Map();
  #question = 0;
  #timer = 0;
  #drawings = 0;
  #graph = new Graph((step) => this.#goTo(step));
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    listenForSteps(() => this.#game !== null, {
      first: () => this.#goTo(0),
      back: () => (this.#depth ? this.#goDeeper(-1) : this.#goTo(this.#step - 1)),
      next: () => (this.#depth ? this.#goDeeper(1) : this.#goTo(this.#step + 1)),
      last: () => this.#goTo(Number.POSITIVE_INFINITY),
      mistake: () => this.#goToMistake(),
    });
  }

  get #game() {
    return this.#view?.study ?? null;
  }

  get #moves() {
    return this.#tried.slice(0, this.#depth).map(({ move }) => move);
  }

  get #key() {
    return [this.#step, ...this.#moves].join();
  }

  /**
   * Draw a view, which may or may not have a game to study.
   * @param {View} view
   */
  show(view) {
    if (!view.study || !this.#game || view.match !== this.#view?.match) {
      this.#leave();
      this.#rankings.clear();
      [this.#step, this.#tried, this.#depth] = [view.study?.step ?? 0, [], 0];
    }
    this.#view = view;
    byId("study").hidden = !view.study;
    if (!view.study) {
      mark([]);
      this.#page.draw(view);
      return;
    }
    this.#graph.draw(view.study);
    // The connection may be a new one, which has not heard the question.
    if (this.#trying) this.#ask([this.#trying]);
    else this.#arrive();
  }

  /**
   * The game's own next move is only a step.
   * @param {string} move
   */
  tryMove(move) {
    this.#leave();
    this.#trying = move;
    if (!this.#depth && this.#game?.moves[this.#step] === move) this.#goTo(this.#step + 1);
    else this.#ask([move]);
  }

  /** @param {Tried | Ranking} frame */
  hear(frame) {
    if (frame.id !== this.#question) return;
    if (frame.type === "position" && this.#trying) {
      this.#tried.splice(this.#depth++, Number.POSITIVE_INFINITY, { move: this.#trying, position: frame.position });
      this.#draw();
      this.#settle();
    } else if (frame.type === "ranking" && this.#trying) {
      toast(frame.text);
      this.#leave();
      this.#arrive();
    } else if (frame.type === "ranking") {
      if (frame.moves.length > 0) this.#rankings.set(this.#key, frame.moves);
      this.#drawAdvice(frame.text);
    }
  }

  /** @param {number} step */
  #goTo(step) {
    const target = Math.max(0, Math.min(step, this.#game?.moves.length ?? 0));
    if (target === this.#step && !this.#depth) return;
    [this.#step, this.#tried, this.#depth] = [target, [], 0];
    this.#leave();
    this.#arrive();
  }

  /** @param {number} moves */
  #goDeeper(moves) {
    this.#depth = Math.min(this.#depth + moves, this.#tried.length);
    this.#leave();
    this.#arrive();
  }

  /** After the last comes the first. */
  #goToMistake() {
    const mistakes = this.#game?.mistakes ?? [];
    const next = mistakes.find(({ number }) => number > this.#step) ?? mistakes[0];
    if (next) this.#goTo(next.number);
  }

  /** Drop whatever was asked about the position that the board shows. */
  #leave() {
    clearTimeout(this.#timer);
    this.#question++;
    this.#settle();
  }

  #settle() {
    const move = this.#trying;
    this.#trying = null;
    // The board may be just telling of that move, and must finish first.
    if (move) queueMicrotask(() => this.#page.settle(TRY + move));
  }

  #arrive() {
    this.#draw();
    clearTimeout(this.#timer);
    if (this.#wantsRanking) this.#timer = setTimeout(() => this.#ask([]), DWELL_MS);
  }

  get #position() {
    return this.#tried[this.#depth - 1]?.position ?? this.#game?.positions[this.#step];
  }

  get #wantsRanking() {
    return Boolean(this.#position?.grids[0].play) && !this.#rankings.has(this.#key);
  }

  /** @param {string[]} more */
  #ask(more) {
    this.#page.ask({ type: "study", id: ++this.#question, step: this.#step, tried: [...this.#moves, ...more] });
  }

  #draw() {
    const [view, game, position] = [this.#view, this.#game, this.#position];
    if (!view || !game || !position) return;
    const [first, news = ""] = position.lines;
    const players = view.players.map((player, seat) => ({ ...player, ...position.seats[seat], clock: null }));
    const version = -++this.#drawings;
    this.#page.draw({ ...view, version, won: null, players, grids: position.grids, status: [first], news });
    drawButtons(byId("study-controls"), game.positions[this.#step].controls, this.#page.press);
    byId("study").dataset.trying = String(this.#depth > 0);
    byId("step-mistake").ariaDisabled = String(game.mistakes.length === 0);
    this.#graph.point(this.#step, position.lines.join(". "));
    this.#drawAdvice(this.#wantsRanking ? "…" : "");
  }

  /**
   * At a mistake the board shows the better move, and elsewhere the engine's best.
   * @param {string} otherwise What to say in place of the engine's moves, if there are none.
   */
  #drawAdvice(otherwise) {
    const best = this.#rankings.get(this.#key) ?? [];
    const choices = this.#position?.choices.filter(({ move }) => !best.some((each) => each.move === move)) ?? [];
    const buttons = [...best, ...choices].map((candidate) => this.#drawCandidate(candidate));
    byId("candidates").replaceChildren(...buttons);
    setText(byId("no-candidates"), buttons.length > 0 ? "" : otherwise);
    const mistake = this.#game?.mistakes.find(({ number }) => number === this.#step && !this.#depth);
    const verdicts = mistake && [
      { move: mistake.played, kind: "played", sign: "✕" },
      { move: mistake.better, kind: "better", sign: "★" },
    ];
    mark(verdicts ?? best.map(({ move }, place) => ({ move, kind: "candidate", sign: String(place + 1) })));
  }

  /** @param {Candidate} candidate */
  #drawCandidate({ move, label, chance }) {
    const button = html("button", { type: "button", value: move }, label, chance ? html("small", {}, chance) : "");
    button.addEventListener("click", () => this.#trying || this.tryMove(move));
    return button;
  }
}

/**
 * Put these signs on the board in place of any others. A move that is not a cell gets none.
 * @param {{move: string, kind: string, sign: string}[]} marks
 */
function mark(marks) {
  const stage = byId("stage");
  for (const old of stage.querySelectorAll(".mark")) old.remove();
  for (const { move, kind, sign } of marks) {
    const cell = stage.querySelector(`[data-cell="${CSS.escape(move)}"]`);
    cell?.append(html("span", { class: `mark ${kind}`, "data-sign": sign, "aria-hidden": "true" }));
  }
}
