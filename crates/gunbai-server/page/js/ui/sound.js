// The page's sounds, synthesised so that there is nothing to load.

import { preferences } from "../preferences.js";

/** @type {AudioContext | undefined} */
let context;

/**
 * Fades `source` out over `length` seconds, starting `delay` seconds from now.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The last node of the source's chain.
 * @param {number} volume
 * @param {number} length
 * @param {number} delay
 */
function strike(source, output, volume, length, delay) {
  const audio = source.context;
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

/** @type {(audio: AudioContext, frequency: number, volume: number, length: number, delay?: number) => void} */
function tone(audio, frequency, volume, length, delay = 0) {
  const oscillator = new OscillatorNode(audio, { frequency });
  strike(oscillator, oscillator, volume, length, delay);
}

/** @type {typeof tone} */
function noise(audio, frequency, volume, length, delay = 0) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 1.5 });
  strike(source, source.connect(filter), volume, length, delay);
}

/** @type {(audio: AudioContext, delay?: number) => void} */
function clack(audio, delay = 0) {
  noise(audio, 2300, 0.7, 0.05, delay);
  tone(audio, 420, 0.25, 0.07, delay);
}

/** @type {(...frequencies: number[]) => (audio: AudioContext) => void} */
function chime(...frequencies) {
  return (audio) => frequencies.forEach((frequency, index) => tone(audio, frequency, 0.12, 0.5, 0.1 * (index + 1)));
}

/** @satisfies {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  move: clack,
  capture: (audio) => [0, 0.07].forEach((delay) => clack(audio, delay)),
  shot: (audio) => {
    noise(audio, 500, 1, 0.3);
    tone(audio, 80, 0.4, 0.25);
  },
  check: chime(880),
  refusal: (audio) => tone(audio, 170, 0.2, 0.18),
  tick: (audio) => tone(audio, 1200, 0.08, 0.06),
  success: chime(587, 740, 880),
  end: chime(587, 440),
};

/**
 * Plays a sound, if sounds are on and the browser allows them yet.
 * @param {keyof typeof SOUNDS} name
 */
export function playSound(name) {
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  SOUNDS[name](context);
}
