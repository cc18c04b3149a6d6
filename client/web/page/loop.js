/** With no frame for this many milliseconds, the tab is hidden or covered, and the game goes on without drawing. */
const longestFrameGap = 100;

/** Calls the game: for each frame, for each input that is due between frames, and while there are no frames. */
export class Loop {
  /** The game's last frame took so many milliseconds. */
  frameTime = 0;
  frames = 0;
  #game;
  #context;
  #stopped;
  #running = true;
  #lastFrame = performance.now();
  #inputTimer = 0;

  /**
   * @param {import('./gridfire.js').PageGame} game @param {WebGL2RenderingContext} context
   * @param {(error?: unknown) => void} stopped It has no error if the player has quit.
   */
  constructor(game, context, stopped) {
    this.#game = game;
    this.#context = context;
    this.#stopped = stopped;
    requestAnimationFrame(() => this.#frame());
    // A hidden tab's timers are slowed to one a second, or less. Its datagrams still come at once.
    setInterval(() => this.keepUp(), 250);
  }

  /** Runs the game without drawing, if no frames are coming. */
  keepUp() {
    if (performance.now() - this.#lastFrame > longestFrameGap) this.#guarded(() => this.#game.stepUnseen());
  }

  stop() {
    this.#running = false;
  }

  /** @param {() => void} action */
  #guarded(action) {
    try {
      if (this.#running) action();
    } catch (error) {
      this.stop();
      this.#stopped(error);
    }
  }

  #frame() {
    if (this.#running) requestAnimationFrame(() => this.#frame());
    if (this.#context.isContextLost()) return;
    this.#guarded(() => {
      const began = performance.now();
      if (!this.#game.step()) {
        this.stop();
        return this.#stopped();
      }
      this.#sendInput();
      this.#lastFrame = performance.now();
      this.frameTime = this.#lastFrame - began;
      ++this.frames;
    });
  }

  /** Keys are read again at the last moment before each of the server's ticks. */
  #sendInput() {
    clearTimeout(this.#inputTimer);
    const wait = this.#game.stepBetweenFrames();
    if (wait >= longestFrameGap) return;
    this.#inputTimer = window.setTimeout(() => {
      if (performance.now() - this.#lastFrame < longestFrameGap) this.#guarded(() => this.#sendInput());
    }, Math.ceil(wait));
  }
}
