import {shortcuts} from './events.js';

/** @type {Record<string, string>} Keys go by their place, so these are `KeyboardEvent.code`. */
const namedKeys = {
  BracketLeft: '[', BracketRight: ']', Semicolon: ';', Comma: ',', Period: '.', Slash: '/', Backslash: '\\', Equal: '=',
  Minus: '-', Quote: '\'', Backquote: '`', Escape: 'Esc', NumpadEnter: 'Enter', PageUp: 'Page up', PageDown: 'Page down',
};
/** @type {Record<string, number>} */
const shortcutLetters = {a: shortcuts.selectAll, c: shortcuts.copy, x: shortcuts.cut, v: shortcuts.paste};
/** The browser keeps these, to reload and to show its tools. */
const browsersKeys = ['F5', 'F12'];
/** A key that an input method has taken comes with this `keyCode`. */
const takenByInputMethod = 229;

/** Gives the key's name in buttons.hpp, or one that the game does not know. A phone's keys have no place.
 * @param {KeyboardEvent} event */
function buttonOf(event) {
  const code = event.code || event.key;
  return namedKeys[code] ?? code.replace(/^(Key|Digit|Arrow)/, '').replace(/(.)(Left|Right)$/, '$1')
    .replace('Control', 'Ctrl').replace('Numpad', 'Num ');
}

/** Shortcuts go by the letter, or by the key's place on a layout without Latin letters.
 * @param {KeyboardEvent} event */
function shortcutOf(event) {
  if (event.shiftKey && event.key === 'Insert') return shortcuts.paste;
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return shortcuts.none;
  const letter = /^[a-z]$/i.test(event.key) ? event.key : buttonOf(event);
  return shortcutLetters[letter.toLowerCase()] ?? shortcuts.none;
}

/**
 * Reads keys and text. While the game shows a caret, a text field lies on it and has the focus. That brings up a
 * phone's keyboard or an input method, and the field shows a word for as long as it is being composed.
 */
export class Keyboard {
  #events;
  #field;
  #screen;
  #expectsText = false;
  /** @type {Map<string, string>} A page learns the layout only from the keys that are pressed. */
  #characters = new Map();
  /** @type {Set<string>} */
  #held = new Set();

  /**
   * @param {import('./events.js').EventQueue} events
   * @param {HTMLInputElement} field
   * @param {import('./screen.js').GameScreen} screen
   */
  constructor(events, field, screen) {
    this.#events = events;
    this.#field = field;
    this.#screen = screen;
    addEventListener('keydown', event => this.#press(event));
    addEventListener('keyup', event => this.#release(event));
    field.addEventListener('input', event => /** @type {InputEvent} */ (event).isComposing || this.#commit());
    field.addEventListener('compositionstart', () => field.classList.add('composing'));
    field.addEventListener('compositionend', () => this.#commit());
    field.addEventListener('beforeinput', event => {
      if (event.inputType === 'deleteContentBackward' && !field.value) events.tap('Backspace');
    });
    // A tap elsewhere ends the word. A phone shows its keyboard only if the focus comes during a tap.
    screen.canvas.addEventListener('pointerdown', () => field.value && field.blur(), true);
    screen.canvas.addEventListener('pointerup', event => {
      if (!this.#expectsText) return;
      if (event.pointerType === 'touch') field.blur();
      field.focus({preventScroll: true});
    });
  }

  /** @param {boolean} expected @param {number} x @param {number} y The caret's middle, in the canvas's pixels. */
  expectText(expected, x, y) {
    if (expected) this.#field.style.translate = `${x / this.#screen.density}px calc(${y / this.#screen.density}px - 50%)`;
    if (expected === this.#expectsText) return;
    this.#expectsText = expected;
    if (expected) this.#field.focus({preventScroll: true});
    else this.#field.blur();
  }

  /** @param {string} button */
  characterOn(button) {
    return this.#characters.get(button) ?? button;
  }

  #commit() {
    this.#events.type(this.#field.value);
    this.#field.value = '';
    this.#field.classList.remove('composing');
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || event.keyCode === takenByInputMethod || event.target instanceof HTMLButtonElement) return;
    const button = buttonOf(event);
    const shortcut = shortcutOf(event);
    // The browser answers with a paste event, which alone has the text.
    if (shortcut === shortcuts.paste && this.#expectsText) return;
    if (button === 'F11' && this.#screen.leaveFullScreen()) return event.preventDefault();
    this.#held.add(button);
    this.#events.push({kind: 'key', button, shift: event.shiftKey, shortcut});

    const command = event.metaKey || (event.ctrlKey && !event.altKey);
    const printable = [...event.key].length === 1;
    if (printable && !command) this.#events.type(event.key);
    if (printable && !event.shiftKey && !event.altKey) this.#characters.set(button, event.key);
    // Ctrl may be bound to an action, and must not bookmark the page when it meets a key that moves.
    const forBrowser = browsersKeys.includes(button) || event.key === 'Dead' || (command && !shortcut && !/^[WASD]$/.test(button));
    if (!forBrowser) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #release(event) {
    // macOS reports no release of a key while Command is down.
    for (const button of event.key === 'Meta' ? this.#held : [buttonOf(event)]) {
      this.#held.delete(button);
      this.#events.push({kind: 'button', button, down: false});
    }
  }
}
