// Footstep sounds that need no file: a band of noise, and struck tones that die away.

interface Voice {
  /** Its middle in Hz, its attack and decay in s, its gain, and the share of samples that sound. */
  noise: [number, number, number, number, number];
  /** Each is its pitch in Hz, its decay in s and its gain, and for a bubble its delay in s. */
  tones: number[][];
}

const voices: Record<string, Voice> = {
  stone: { noise: [1500, 0.0005, 0.012, 3, 1], tones: [[140, 0.012, 0.4]] },
  wood: {
    noise: [700, 0.0005, 0.008, 0.8, 1],
    tones: [
      [165, 0.05, 1],
      [290, 0.035, 0.6],
    ],
  },
  metal: {
    noise: [3000, 0.0005, 0.006, 1, 1],
    tones: [
      [415, 0.16, 0.5],
      [1130, 0.18, 0.5],
      [1870, 0.13, 0.4],
      [2950, 0.1, 0.3],
    ],
  },
  ice: {
    noise: [6500, 0.0005, 0.014, 1.5, 0.2],
    tones: [
      [4300, 0.025, 0.4],
      [6900, 0.02, 0.4],
    ],
  },
  snow: { noise: [1100, 0.04, 0.075, 1, 0.012], tones: [] },
  sand: { noise: [3000, 0.03, 0.07, 1, 1], tones: [] },
  water: {
    noise: [750, 0.012, 0.04, 1.5, 1],
    tones: [
      [380, 0.03, 0.7, 0.02],
      [620, 0.025, 0.6, 0.08],
      [900, 0.02, 0.5, 0.15],
    ],
  },
  grass: { noise: [7000, 0.008, 0.045, 2, 0.08], tones: [[85, 0.025, 0.15]] },
  dirt: { noise: [450, 0.002, 0.02, 2, 0.3], tones: [[80, 0.025, 1]] },
};

export const voiceNames = Object.keys(voices);
export const sampleRate = 44100;

/** The samples of a sound such as "wood_2", or nothing if there is no such voice. */
export function synthesise(name: string): Float32Array<ArrayBuffer> | undefined {
  const [, kind, variant] = /^([a-z]+)_(\d)$/.exec(name) ?? [];
  if (!voiceNames.includes(kind)) {
    return undefined;
  }
  const {
    noise: [middle, attack, decay, gain, density],
    tones,
  } = voices[kind];
  const seconds = 0.7;
  const tuning = 0.94 + 0.03 * Number(variant);
  const rate = 2 * Math.sin((Math.PI * middle * tuning) / sampleRate); // of a band-pass filter
  let [low, band] = [0, 0];
  const wave = Float32Array.from({ length: seconds * sampleRate }, (_, i) => {
    const time = i / sampleRate;
    low += rate * band;
    band += rate * ((Math.random() < density ? 2 * Math.random() - 1 : 0) - low - 0.7 * band);
    let sum = band * gain * (1 - Math.exp(-time / attack)) * Math.exp(-time / decay);
    for (const [hertz, fade, loudness, delay = 0] of tones) {
      const age = Math.max(time - delay, 0);
      const chirp = delay > 0 ? 1 + 8 * age : 1; // a bubble's pitch rises
      sum +=
        loudness * Math.exp(-age / fade) * Math.sin(2 * Math.PI * hertz * tuning * chirp * age);
    }
    return sum * Math.min(10 * (seconds - time), 1);
  });
  const peak = wave.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return wave.map((sample) => (0.8 * sample) / peak);
}
