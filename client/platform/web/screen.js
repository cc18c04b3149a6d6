import {onGesture} from './events.js';

/** The canvas: its size in the screen's own pixels, its WebGL context, the pointer's look and full screen. */
export class GameScreen {
  /** The canvas has so many pixels to a CSS pixel. */
  density = devicePixelRatio;
  /** Whether the player uses a finger. */
  touched = matchMedia('(pointer: coarse)').matches;
  #box = {width: innerWidth, height: innerHeight};
  /** @type {ResizeObserverSize | undefined} */
  #exactBox;
  #restored = false;
  #wantsFullScreen = false;

  /** @param {HTMLCanvasElement} canvas @param {import('./events.js').EventQueue} events */
  constructor(canvas, events) {
    this.canvas = canvas;
    /** This is null if the browser has no WebGL 2. */
    this.context = canvas.getContext('webgl2', {alpha: false, antialias: false, depth: false, stencil: false});
    // Without this, the browser would never give the context back.
    canvas.addEventListener('webglcontextlost', event => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => { this.#restored = true; });

    new ResizeObserver(([entry]) => {
      this.#box = entry.contentRect;
      this.#exactBox = entry.devicePixelContentBoxSize?.[0];
    }).observe(canvas);
    // An iPhone lays its keyboard over the page, and only this tells of it.
    const viewport = visualViewport;
    viewport?.addEventListener('resize', () => {
      canvas.style.height = innerHeight - viewport.height * viewport.scale > 1 ? `${viewport.height}px` : '';
    });

    onGesture(() => this.#followFullScreen());
    document.addEventListener('fullscreenchange', () => {
      if (document.fullscreenElement || !this.#wantsFullScreen) return;
      // The browser has left full screen by itself, as on Esc, and the game's setting follows.
      events.tap('F11');
    });
  }

  measure() {
    /** @param {number} points @param {number | undefined} exact The browser knows how it rounded, unless it is stale. */
    const pixels = (points, exact) => {
      const about = points * devicePixelRatio;
      return Math.max(1, exact !== undefined && Math.abs(exact - about) <= 1 ? exact : Math.round(about));
    };
    const width = pixels(this.#box.width, this.#exactBox?.inlineSize);
    const height = pixels(this.#box.height, this.#exactBox?.blockSize);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, {width, height});
    this.density = width / Math.max(1, this.#box.width);
    return {width, height, touchDensity: this.touched ? devicePixelRatio : 0};
  }

  /** Returns true once after each time that the context has come back. */
  takeRestored() {
    const restored = this.#restored;
    this.#restored = false;
    return restored;
  }

  /** @param {boolean} shown */
  showPointer(shown) {
    this.canvas.classList.toggle('aiming', !shown);
  }

  /** @param {boolean} wanted */
  setFullScreen(wanted) {
    if (wanted === this.#wantsFullScreen) return;
    this.#wantsFullScreen = wanted;
    if (wanted) this.#followFullScreen();
    else this.leaveFullScreen();
  }

  /** Returns whether the page was filling the screen. */
  leaveFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen().catch(console.warn);
    return Boolean(document.fullscreenElement);
  }

  /** A browser refuses unless the player has just acted, so a stored wish is granted at the first click or key. */
  #followFullScreen() {
    if (!this.#wantsFullScreen || document.fullscreenElement || !document.fullscreenEnabled) return;
    document.documentElement.requestFullscreen({navigationUI: 'hide'}).catch(() => {});
  }
}
