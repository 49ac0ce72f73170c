/** Sounds, synthesised from noise and tones, and the button that mutes them. */

import { byId } from "./dom.js";
import { forGood } from "./storage.js";

/** @typedef {{from: number, to?: number, seconds: number, volume: number, delay?: number}} Sweep In hertz. */

const NOISE_SECONDS = 2;

/** @type {AudioContext | null} A browser allows one only once the player has touched the page. */
let audio = null;
/** @type {AudioBuffer | null} */
let hiss = null;
let muted = forGood.get("muted") === true;

const SOUNDS = {
  tick() {
    tone("triangle", { from: 520, to: 380, seconds: 0.07, volume: 0.2 });
  },
  stone() {
    noise("bandpass", { from: 2400, to: 1200, seconds: 0.05, volume: 0.6 });
    tone("sine", { from: 260, to: 140, seconds: 0.08, volume: 0.3 });
  },
  splash() {
    tone("sine", { from: 220, to: 620, seconds: 0.12, volume: 0.2 });
    noise("bandpass", { from: 2800, to: 600, seconds: 0.55, volume: 0.4, delay: 0.04 });
  },
  hit() {
    noise("lowpass", { from: 2600, to: 120, seconds: 0.6, volume: 0.6 });
    tone("sine", { from: 150, to: 40, seconds: 0.4, volume: 0.4 });
  },
  sink() {
    SOUNDS.hit();
    noise("lowpass", { from: 1500, to: 50, seconds: 1.5, volume: 0.6, delay: 0.18 });
    for (const bubble of [0, 1, 2, 3]) {
      tone("sine", { from: 320 - 45 * bubble, to: 560, seconds: 0.09, volume: 0.1, delay: 0.8 + 0.14 * bubble });
    }
  },
  win: () => melody([523, 659, 784, 1047]),
  end: () => melody([440, 349]),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} name */
export function play(name) {
  if (!muted && audio) SOUNDS[name]();
}

export function startSound() {
  const button = byId("sound");
  button.setAttribute("aria-pressed", String(!muted));
  button.addEventListener("click", () => {
    muted = !muted;
    forGood.set("muted", muted);
    button.setAttribute("aria-pressed", String(!muted));
    wake();
    play("tick");
  });
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, { capture: true });
}

function wake() {
  if (muted) return;
  if (!audio) {
    audio = new AudioContext();
    hiss = audio.createBuffer(1, NOISE_SECONDS * audio.sampleRate, audio.sampleRate);
    const samples = hiss.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }
  if (audio.state !== "running") audio.resume();
}

/** @param {number[]} notes */
function melody(notes) {
  for (const [beat, from] of notes.entries()) {
    tone("triangle", { from, seconds: 0.4, volume: 0.18, delay: 0.3 + 0.12 * beat });
  }
}

/**
 * @param {OscillatorType} type
 * @param {Sweep} sweep
 */
function tone(type, sweep) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { type });
  sound(source, source, sweep);
}

/**
 * @param {BiquadFilterType} type
 * @param {Sweep} sweep
 */
function noise(type, sweep) {
  if (!audio) return;
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type });
  source.connect(filter);
  sound(source, filter, sweep);
}

/**
 * Start `source`, glide the frequency of `voice`, and let it die away.
 * @param {AudioScheduledSourceNode} source
 * @param {OscillatorNode | BiquadFilterNode} voice
 * @param {Sweep} sweep
 */
function sound(source, voice, { from, to = from, seconds, volume, delay = 0 }) {
  const start = source.context.currentTime + delay;
  const end = start + seconds;
  const envelope = new GainNode(source.context, { gain: 0 });
  voice.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(0.001, end);
  voice.connect(envelope).connect(source.context.destination);
  source.start(start);
  source.stop(end);
}
