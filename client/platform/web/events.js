/**
 * One thing that the player did, as window.cpp reads it. Places are in the canvas's pixels, and buttons have the names
 * of buttons.hpp.
 * @typedef {{kind: 'key', button: string, shift: boolean, shortcut: number}
 *   | {kind: 'button', button: string, down: boolean}
 *   | {kind: 'text', character: number}
 *   | {kind: 'pointer', x: number, y: number}
 *   | {kind: 'click', button: string, down: boolean, x: number, y: number}
 *   | {kind: 'wheel', up: boolean}
 *   | {kind: 'tilt', axis: number, amount: number}
 *   | {kind: 'pad', style: number}
 *   | {kind: 'focus', focused: boolean}
 *   | {kind: 'touch down' | 'touch move' | 'touch up', finger: number, x: number, y: number}} GameEvent
 */

/** These are the values of `Shortcut` in input_event.hpp. */
export const shortcuts = {none: 0, selectAll: 1, copy: 2, cut: 3, paste: 4};

/** Holds input until the game asks for it. */
export class EventQueue {
  /** @type {GameEvent[]} */
  #waiting = [];
  /** @type {(() => void)[]} Devices that send no events are read by these. */
  pollers = [];

  constructor() {
    const followFocus = () => this.push({kind: 'focus', focused: document.hasFocus() && !document.hidden});
    addEventListener('focus', followFocus);
    addEventListener('blur', () => this.push({kind: 'focus', focused: false}));
    document.addEventListener('visibilitychange', followFocus);
  }

  /** @param {GameEvent} event */
  push(event) {
    if (event.kind === 'pointer' && this.#waiting.at(-1)?.kind === 'pointer') this.#waiting.pop();
    this.#waiting.push(event);
  }

  /** Presses a key and lets it go. @param {string} button */
  tap(button, shortcut = shortcuts.none) {
    this.push({kind: 'key', button, shift: false, shortcut});
    this.push({kind: 'button', button, down: false});
  }

  /** @param {string} text */
  type(text) {
    for (const character of text) this.push({kind: 'text', character: character.codePointAt(0) ?? 0});
  }

  take() {
    for (const poll of this.pollers) poll();
    return this.#waiting.splice(0);
  }
}

/** Calls `action` on each click, tap or key, which is when a browser lets a page start sound or fill the screen.
 * @param {() => void} action */
export function onGesture(action) {
  for (const type of ['pointerdown', 'pointerup', 'keydown']) addEventListener(type, action, true);
}
