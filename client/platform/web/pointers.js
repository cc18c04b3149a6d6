/** These are in the order of the bits of `PointerEvent.buttons`. */
const mouseButtons = ['Left click', 'Right click', 'Middle click', 'Mouse 4', 'Mouse 5'];
/** A touchpad sends many small steps, and so many pixels of them make one notch of a wheel. */
const notchPixels = 50;

/**
 * Reads the mouse, a pen and fingers.
 * @param {import('./events.js').EventQueue} events
 * @param {import('./screen.js').GameScreen} screen
 */
export function listenToPointers(events, screen) {
  const {canvas} = screen;
  let held = 0;
  let scrolled = 0;

  /** @param {PointerEvent} event */
  const read = event => {
    const at = {x: event.clientX * screen.density, y: event.clientY * screen.density};
    if (event.type === 'pointerdown') screen.touched = event.pointerType === 'touch';
    if (event.pointerType === 'touch') {
      const kind = event.type === 'pointerdown' ? 'touch down' : event.type === 'pointermove' ? 'touch move' : 'touch up';
      return events.push({kind, finger: event.pointerId, ...at});
    }
    if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
    events.push({kind: 'pointer', ...at});
    // A second button that goes down or up comes as a move.
    mouseButtons.forEach((button, bit) => {
      if ((event.buttons ^ held) >> bit & 1) events.push({kind: 'click', button, down: !(held >> bit & 1), ...at});
    });
    held = event.buttons;
  };
  for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
    canvas.addEventListener(type, read);
  }

  canvas.addEventListener('wheel', event => {
    if (event.ctrlKey) return;
    event.preventDefault();
    scrolled += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : notchPixels);
    if (Math.abs(scrolled) < notchPixels) return;
    events.push({kind: 'wheel', up: scrolled < 0});
    scrolled = 0;
  }, {passive: false});

  // These would open a menu, take the focus from the text field, go back a page, or zoom on a double tap.
  for (const type of ['contextmenu', 'mousedown', 'mouseup', 'touchend']) {
    canvas.addEventListener(type, event => event.preventDefault());
  }
  canvas.addEventListener('pointerdown', () => window.focus());
}
