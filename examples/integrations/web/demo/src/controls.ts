// The keyboard, the mouse, a gamepad and touch, as one stick and five buttons.

import * as THREE from "three";

const buttonKeys = {
  jump: ["Space"],
  crouch: ["KeyC"],
  sprint: ["ShiftLeft", "ShiftRight"],
  dash: ["KeyE"],
  prone: ["KeyZ"],
};
type Button = keyof typeof buttonKeys;

/** By the standard layout. */
const padButtons = { jump: [0], crouch: [1], dash: [2], prone: [3], sprint: [5, 7, 10] };
/** How far a finger moves for the whole stick, in pixels. */
const thumbReach = 50;

function deadZoned(x = 0, y = 0): THREE.Vector2 {
  const stick = new THREE.Vector2(x, y);
  return stick.setLength(Math.max(stick.length() - 0.15, 0) / 0.85);
}

export class Controls {
  private readonly held = new Set<string>();
  /** Those pressed since the last frame, so that a tap between two frames counts. */
  private readonly tapped = new Set<string>();
  private readonly pointers = new Map<number, { at: THREE.Vector2; walks: boolean }>();
  private readonly thumb = new THREE.Vector2();
  private readonly look = new THREE.Vector2();
  private zoom = 0;

  constructor(canvas: HTMLElement, ring: HTMLElement) {
    addEventListener("keydown", (event) => {
      const isPanelKey =
        event.target !== canvas &&
        event.target !== document.body &&
        /^(Space|Arrow)/.test(event.code);
      if (!isPanelKey && !event.ctrlKey && !event.metaKey) {
        this.press(event.code);
      }
    });
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
    canvas.addEventListener("wheel", ({ deltaY }) => (this.zoom += Math.sign(deltaY)), {
      passive: true,
    });
    canvas.addEventListener("pointerdown", ({ pointerId, pointerType, x, y }) => {
      const walks = pointerType === "touch" && x < innerWidth / 2;
      this.pointers.set(pointerId, { at: new THREE.Vector2(x, y), walks });
      canvas.setPointerCapture(pointerId);
      if (walks) {
        Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
        ring.hidden = false;
      }
    });
    canvas.addEventListener("pointermove", ({ pointerId, x, y }) => {
      const pointer = this.pointers.get(pointerId);
      if (pointer?.walks) {
        this.thumb.set(x, y).sub(pointer.at).divideScalar(thumbReach);
      } else if (pointer !== undefined) {
        this.look.addScaledVector(new THREE.Vector2(x, y).sub(pointer.at), 0.006);
        pointer.at.set(x, y);
      }
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (this.pointers.get(pointerId)?.walks) {
        this.thumb.set(0, 0);
        ring.hidden = true;
      }
      this.pointers.delete(pointerId);
    });
    for (const button of document.querySelectorAll<HTMLElement>("[data-button]")) {
      const [code] = buttonKeys[button.dataset.button as Button];
      button.addEventListener("pointerdown", () => this.press(code));
      button.addEventListener("pointerleave", () => this.held.delete(code));
    }
  }

  /** The stick's y is towards the camera. `look` is in radians since the last call. */
  read(dt: number) {
    const pad = navigator.getGamepads?.().find((each) => each !== null);
    const down = (...codes: string[]) =>
      +codes.some((code) => this.held.has(code) || this.tapped.has(code));
    const stick = new THREE.Vector2(
      down("KeyD", "ArrowRight") - down("KeyA", "ArrowLeft"),
      down("KeyS", "ArrowDown") - down("KeyW", "ArrowUp"),
    );
    stick.add(this.thumb).add(deadZoned(pad?.axes[0], pad?.axes[1])).clampLength(0, 1);
    const buttons = {} as Record<Button, boolean>;
    for (const name of Object.keys(buttonKeys) as Button[]) {
      buttons[name] =
        down(...buttonKeys[name]) > 0 || padButtons[name].some((i) => pad?.buttons[i]?.pressed);
    }
    buttons.sprint ||= this.thumb.length() > 1.6;
    const look = this.look.clone().addScaledVector(deadZoned(pad?.axes[2], pad?.axes[3]), 2.5 * dt);
    const zoom = this.zoom;
    this.look.set(0, 0);
    this.zoom = 0;
    this.tapped.clear();
    return { stick, buttons, look, zoom };
  }

  private press(code: string): void {
    this.held.add(code);
    this.tapped.add(code);
  }
}
