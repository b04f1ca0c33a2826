import { AudioListener, type Object3D } from "three";

import type { Effect } from "../index.js";
import { sampleRate, synthesise } from "./voices.js";

const gestures = ["pointerup", "keydown"];

/** Plays sounds through Web Audio, as they are heard from a camera. */
export class Speaker {
  private readonly listener: AudioListener;
  private readonly buffers: Map<string, AudioBuffer | undefined>;

  constructor(camera: Object3D, sounds: Readonly<Record<string, AudioBuffer>>) {
    const theirs = camera.children.find((child) => child instanceof AudioListener);
    this.listener = theirs ?? new AudioListener();
    this.buffers = new Map(Object.entries(sounds));
    camera.add(this.listener);
    gestures.forEach((gesture) => addEventListener(gesture, this.wake));
  }

  play({ name, position, volume, pitch, spatialBlend, maxDistance }: Effect): void {
    const context = this.listener.context;
    // What is started before the first gesture would all be heard at once, then.
    const buffer = context.state === "running" ? this.bufferOf(name) : undefined;
    if (buffer === undefined) {
      return;
    }
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
    const panner = new PannerNode(context, {
      distanceModel: "linear",
      maxDistance: Math.max(maxDistance, 2),
      positionX: position.x,
      positionY: position.y,
      positionZ: position.z,
    });
    const share = (gain: number) => source.connect(new GainNode(context, { gain: volume * gain }));
    share(spatialBlend).connect(panner).connect(this.listener.getInput());
    share(1 - spatialBlend).connect(this.listener.getInput());
    source.start();
  }

  dispose(): void {
    gestures.forEach((gesture) => removeEventListener(gesture, this.wake));
  }

  /** A browser allows sound only after a gesture. */
  private readonly wake = () => void this.listener.context.resume();

  private bufferOf(name: string): AudioBuffer | undefined {
    if (!this.buffers.has(name)) {
      const samples = synthesise(name);
      const buffer = samples && new AudioBuffer({ length: samples.length, sampleRate });
      if (samples === undefined) {
        console.warn(`Surefoot has no sound named "${name}". Give it in the level's sounds.`);
      } else {
        buffer?.copyToChannel(samples, 0);
      }
      this.buffers.set(name, buffer);
    }
    return this.buffers.get(name);
  }
}
