import { SurefootError } from "../error.js";

/** Something in the module's memory. Call `dispose` to free it. */
export abstract class Handle {
  #at: number;
  readonly #kind: string;
  readonly #destroy: (at: number) => void;

  /** @internal */
  protected constructor(kind: string, at: number, destroy: (at: number) => void) {
    this.#kind = kind;
    this.#at = at;
    this.#destroy = destroy;
  }

  /** Whether `dispose` has been called. */
  get disposed(): boolean {
    return this.#at === 0;
  }

  /** Frees it. Any use after that throws, but disposing of it again does nothing. */
  dispose(): void {
    this.#destroy(this.#at);
    this.#at = 0;
  }

  /** @internal Its address, once it is known to be of that kind and alive. */
  static addressOf(handle: unknown, kind: string): number {
    if (!(handle instanceof Handle) || handle.#kind !== kind) {
      throw new TypeError(`a ${kind} is needed`);
    }
    return handle.at;
  }

  /** @internal */
  get at(): number {
    if (this.#at === 0) {
      throw new SurefootError(`this ${this.#kind} has been disposed of`);
    }
    return this.#at;
  }
}
