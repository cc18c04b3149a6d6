/** The page's own screen, which covers the game while it loads or when it cannot go on. */
export class Notice {
  #box;
  #heading;
  #text;
  #progress;
  #button;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    this.#heading = box.getElementsByTagName('h1')[0];
    this.#text = box.getElementsByTagName('p')[0];
    this.#progress = box.getElementsByTagName('progress')[0];
    this.#button = box.getElementsByTagName('button')[0];
  }

  /** @param {number} bytes */
  showProgress(bytes) {
    this.#text.textContent = 'Loading…';
    this.#progress.value = bytes;
  }

  /** @param {string} heading @param {string} text */
  show(heading, text, label = 'Reload', action = () => location.reload()) {
    this.#heading.textContent = heading;
    this.#text.textContent = text;
    this.#button.textContent = label;
    this.#button.onclick = action;
    this.#progress.hidden = true;
    this.#button.hidden = this.#box.hidden = false;
    this.#button.focus();
  }

  hide() {
    this.#button.blur();
    this.#box.hidden = true;
  }
}
