/** These follow the standard mapping of the Gamepad API. The triggers are read as axes. */
const padButtons = ['Pad A', 'Pad B', 'Pad X', 'Pad Y', 'Pad LB', 'Pad RB', '', '', 'Pad Back', 'Pad Start', 'Pad L3',
  'Pad R3', 'Pad up', 'Pad down', 'Pad left', 'Pad right'];
const triggers = [6, 7];
/** These are values of `PadStyle` in buttons.hpp. */
const padStyles = {xbox: 0, playstation: 1};

/** Gives the six values of `PadAxis`. @param {Gamepad} pad */
const axesOf = pad => [...[0, 1, 2, 3].map(axis => pad.axes[axis] ?? 0), ...triggers.map(at => pad.buttons[at]?.value ?? 0)];

/**
 * Reads all gamepads as one: a button is down if any has it down, and each axis follows the pad that tilts it most.
 * @param {import('./events.js').EventQueue} events
 */
export function listenToGamepads(events) {
  const down = padButtons.map(() => false);
  const tilts = [0, 0, 0, 0, 0, 0];
  const poll = () => {
    const pads = navigator.getGamepads().filter(pad => pad !== null);
    padButtons.forEach((button, at) => {
      if (down[at] === pads.some(pad => pad.buttons[at]?.pressed)) return;
      down[at] = !down[at];
      events.push({kind: 'button', button, down: down[at]});
    });
    const axes = pads.map(axesOf);
    tilts.forEach((before, axis) => {
      const amount = axes.reduce((most, each) => Math.abs(each[axis]) > Math.abs(most) ? each[axis] : most, 0);
      tilts[axis] = amount;
      if (amount !== before) events.push({kind: 'tilt', axis, amount});
    });
  };
  addEventListener('gamepadconnected', () => events.pollers.push(poll), {once: true});
  addEventListener('gamepadconnected', () => {
    const bySony = navigator.getGamepads().some(pad => /054c|dualshock|dualsense/i.test(pad?.id ?? ''));
    events.push({kind: 'pad', style: bySony ? padStyles.playstation : padStyles.xbox});
  });
}

/** @param {number} strongMagnitude @param {number} weakMagnitude @param {number} duration */
export function rumble(strongMagnitude, weakMagnitude, duration) {
  for (const pad of navigator.getGamepads()) {
    // A browser refuses while the page is hidden.
    pad?.vibrationActuator?.playEffect('dual-rumble', {strongMagnitude, weakMagnitude, duration}).catch(() => {});
  }
}
