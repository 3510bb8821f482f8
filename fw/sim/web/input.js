// The device's buttons, on the screen and on the keyboard, and the mouse or fingers on its panel.
import { PANEL_WIDTH_PX } from "./messages.js";

/** @typedef {(order: import("./messages.js").Order) => void} Send */

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const WHEEL_STEP_PX = 50;
const CLICK_PX = 4; // a press that moves no further is a click, and not a drag
const PINCH_STEP = Math.SQRT2;

/** @type {(buttons: HTMLElement[], send: Send) => void} */
export function listenToButtons(buttons, send) {
  /** @type {(button: number, isDown: boolean) => void} */
  function set(button, isDown) {
    if (buttons[button].classList.contains("down") === isDown) return;
    buttons[button].classList.toggle("down", isDown);
    send({ kind: "button", button, isDown });
  }

  /** @type {(event: KeyboardEvent) => number} */
  function buttonOf({ type, code, target, ctrlKey, metaKey, altKey }) {
    const digit = /^(?:Digit|Numpad)([0-3])$/.exec(code);
    if (type === "keydown" && (ctrlKey || metaKey || altKey)) return -1;
    if (digit) return Number(digit[1]);
    if (code === "Space" || code === "Enter") return buttons.findIndex((button) => button === target);
    return target instanceof Element && target.matches("[type=range], select") ? -1 : ARROWS.indexOf(code);
  }

  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    const button = buttonOf(event);
    if (button < 0) return;
    event.preventDefault();
    set(button, event.type === "keydown");
  }

  addEventListener("keydown", takeKey);
  addEventListener("keyup", takeKey);
  addEventListener("blur", () => buttons.forEach((_, button) => set(button, false)));
  buttons.forEach((element, button) => {
    let hasPointer = false;
    element.onpointerdown = ({ pointerId }) => {
      hasPointer = true;
      element.setPointerCapture(pointerId);
      set(button, true);
    };
    element.onpointerup = element.onpointercancel = () => set(button, false);
    // A screen reader or a script clicks without a pointer.
    element.onclick = () => {
      if (!hasPointer) [true, false].forEach((isDown) => set(button, isDown));
      hasPointer = false;
    };
    // A long touch would open a menu.
    element.oncontextmenu = (event) => event.preventDefault();
  });
}

/** @type {(panel: HTMLElement, send: Send) => void} */
export function listenToPanel(panel, send) {
  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  let isClick = false;
  let pinchPx = 0;
  let wheeledPx = 0;

  /** @type {(closer: number) => void} */
  const zoom = (closer) => send({ kind: "pointer", rightPx: 0, downPx: 0, closer });

  /** @param {PointerEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width } = panel.getBoundingClientRect();
    const scale = width / PANEL_WIDTH_PX;
    return { x: Math.floor((clientX - left) / scale), y: Math.floor((clientY - top) / scale) };
  }

  function spreadPx() {
    const [a, b] = fingers.values();
    return b ? Math.hypot(a.x - b.x, a.y - b.y) : 0;
  }

  panel.onpointerdown = (event) => {
    panel.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
    isClick = fingers.size === 1 && event.button === 0;
    pinchPx = spreadPx();
  };
  panel.onpointerup = panel.onpointercancel = ({ type, pointerId }) => {
    const at = fingers.get(pointerId);
    if (at && isClick && type === "pointerup") send({ kind: "click", xPx: at.x, yPx: at.y });
    fingers.delete(pointerId);
  };
  panel.onpointermove = (event) => {
    const from = fingers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    isClick &&= Math.hypot(to.x - from.x, to.y - from.y) <= CLICK_PX;
    if (isClick) return;
    fingers.set(event.pointerId, to);
    if (fingers.size === 1) {
      send({ kind: "pointer", rightPx: to.x - from.x, downPx: to.y - from.y, closer: 0 });
    } else if (spreadPx() > pinchPx * PINCH_STEP || spreadPx() < pinchPx / PINCH_STEP) {
      zoom(Math.sign(spreadPx() - pinchPx));
      pinchPx = spreadPx();
    }
  };
  panel.onwheel = (event) => {
    event.preventDefault();
    wheeledPx += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_STEP_PX);
    if (Math.abs(wheeledPx) < WHEEL_STEP_PX) return;
    zoom(-Math.sign(wheeledPx));
    wheeledPx = 0;
  };
}
