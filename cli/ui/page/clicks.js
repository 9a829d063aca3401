const DOUBLE_CLICK = { ms: 500, pixels: 5 };
let lastClick = { timeStamp: -Infinity, x: 0, y: 0 };

/**
 * An act brings the next item under the pointer, so the second click of a double click must not reach it.
 * @param {MouseEvent} event
 */
export function dropSecondClick(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard) return;
  const isSoon = event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK.ms;
  const isNear = Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < DOUBLE_CLICK.pixels;
  const isSecond = event.detail > 1 || (isSoon && isNear);
  lastClick = event;
  if (isSecond && event.target instanceof Element && event.target.closest(".actions, .notices, .drafts")) {
    event.preventDefault();
    event.stopPropagation();
  }
}
