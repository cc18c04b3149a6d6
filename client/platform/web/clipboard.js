import {shortcuts} from './events.js';

/** Plain HTTP has no `navigator.clipboard`, so this goes by the copy and paste events. */
export class GameClipboard {
  /** @type {string | undefined} */
  #pasted;

  /** @param {import('./events.js').EventQueue} events */
  constructor(events) {
    document.addEventListener('paste', event => {
      event.preventDefault();
      this.#pasted = event.clipboardData?.getData('text/plain').slice(0, 4096);
      events.tap('Insert', shortcuts.paste);
    });
  }

  /** A page cannot read the clipboard unasked, so a Paste button opens a box to paste into. */
  read() {
    const text = this.#pasted ?? prompt('Paste here:') ?? '';
    this.#pasted = undefined;
    return text;
  }

  /** @param {string} text */
  write(text) {
    /** @param {ClipboardEvent} event */
    const supply = event => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
    };
    document.addEventListener('copy', supply);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', supply);
    if (!copied) prompt('Copy this:', text);
  }
}
