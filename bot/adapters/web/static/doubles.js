/** Telling the second half of a double click or tap from a press that was meant. */

const MILLISECONDS = 350;
const PIXELS = 10;

let previous = { timeStamp: Number.NEGATIVE_INFINITY, clientX: 0, clientY: 0 };

/**
 * It goes by the place on the screen, since the first half may have put something else there.
 * @param {MouseEvent} event
 */
export function isDouble({ timeStamp, clientX, clientY }) {
  const near = Math.hypot(clientX - previous.clientX, clientY - previous.clientY) < PIXELS;
  if (near && timeStamp - previous.timeStamp < MILLISECONDS) return true;
  previous = { timeStamp, clientX, clientY };
  return false;
}
