/** What the server sends. Cells are numbered in reading order, and tiles by their places in a grid's `tiles`. */

export interface Figure {
  ground: string;
  marks: { shape?: string; text?: string; ink: string }[];
}

/** It has either art, which the style sheet draws, or a figure. */
export interface Tile {
  name: string;
  art?: string;
  figure?: Figure;
}

export interface Ship {
  cells: number[];
  sunk: boolean;
  /** Where its first cell may be moved to, with the rest to the right or below. */
  across: number[];
  down: number[];
}

export type Change = [cell: number, tile: number];

/** What the viewer can do on a grid now. */
export interface Play {
  /** A press's data, with `{}` for the cell. */
  move: string;
  /** The same, with `{}` for a ship's cell and for each of its new ends. */
  shipMove: string | null;
  /** Null if any cell may be tried. */
  legal: number[] | null;
  /** Cells that are not legal, but whose press is sent, so that the server can say why. */
  barred: number[];
  /** Whether the legal cells are few enough to be marked. */
  few: boolean;
  placed: number | null;
  /** By the name of the cell played: what is sure to change, and what is left to chance. */
  changes: Record<string, Change[] | undefined>;
  perhaps: Record<string, number[] | undefined>;
}

export interface Grid {
  name: string;
  title: string;
  size: number;
  surface: "tiles" | "felt" | "wood" | "sea";
  caption: string;
  minor: boolean;
  tiles: Tile[];
  cells: number[];
  last: number | null;
  line: number[];
  ships: Ship[];
  scores: number[];
  play: Play | null;
}

export interface Button {
  label: string;
  data: string;
  tone: string;
  back?: boolean;
}

export interface Panel {
  text: string;
  picture: string | null;
  rows: Button[][];
}

export interface Clock {
  seconds: number;
  running: boolean;
  /** Whether this is the grace for a first move, and not the player's own time. */
  grace: boolean;
}

export interface View {
  type: "view";
  match: number;
  version: number;
  game: string;
  title: string;
  seat: number | null;
  players: { side: string; name: string; due: boolean; you: boolean; clock: Clock | null }[];
  headline: string;
  news: string;
  /** The last line matters most. */
  status: string[];
  over: boolean;
  won: boolean | null;
  setup: boolean;
  hint: string | null;
  grids: Grid[];
  controls: Button[];
  panel: Panel | null;
  study?: Study;
}

/** A move that can be tried. The engine's have the mover's chance. */
export interface Candidate {
  move: string;
  label: string;
  chance?: string;
}

/** One position of a finished game, or of a line that is tried in it. */
export interface Position {
  lines: string[];
  grids: Grid[];
  seats: { side: string; due: boolean }[];
  /** The legal moves that are not cells. */
  choices: Candidate[];
}

export interface Study {
  /** How many moves have been made in the position to show first. */
  step: number;
  moves: string[];
  /** At the start and after each move, as are the first seat's `chances` once the review is done. */
  positions: (Position & { controls: Button[] })[];
  chances: number[] | null;
  mistakes: { number: number; played: string; better: string }[];
  /** Both go by seat. */
  sides: number[];
  accuracy: string[];
}

/** What the page asks about: the position after `step` moves of the game, and then the `tried` ones. */
export interface Question {
  type: "study";
  id: number;
  step: number;
  tried: string[];
}

/** The first answer to a question whose tried moves are allowed. */
export interface Tried {
  type: "position";
  id: number;
  position: Position;
}

/** The last answer to a question: the engine's best moves, or else why there are none. */
export interface Ranking {
  type: "ranking";
  id: number;
  moves: Candidate[];
  text: string;
}

export interface Welcome {
  type: "welcome";
  session: string;
  language: string;
  words: Record<string, string>;
}

export interface Answer {
  type: "answer";
  /** An exported game, to be saved. */
  file?: { name: string; text: string };
  id: string;
  text: string;
  alert: boolean;
}

export type Frame = View | Welcome | Answer | Tried | Ranking | { type: "refused"; text: string };
