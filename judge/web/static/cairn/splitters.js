// The lines between the panes: drag one, or use the arrow keys. A double click or Enter resets it.

import { inBrowser } from "./storage.js";

const [LEAST, MOST, STEP] = [15, 85, 3];
const KEYS = { ArrowLeft: -STEP, ArrowUp: -STEP, ArrowRight: STEP, ArrowDown: STEP, Home: -100, End: 100 };

function setUp(splitter, onResize) {
  const { parentElement: whole, dataset } = splitter;
  const key = `cairn:split:${dataset.name}`;
  const [edge, extent, axis] = splitter.ariaOrientation === "vertical" ? ["left", "width", "clientX"] : ["top", "height", "clientY"];
  const percentAt = (place) => (100 * (place - whole.getBoundingClientRect()[edge])) / whole.getBoundingClientRect()[extent];
  const now = () => percentAt(splitter.getBoundingClientRect()[edge]);

  function place(percent) {
    const isSet = Number.isFinite(percent);
    const kept = isSet ? Math.min(MOST, Math.max(LEAST, percent)) : null;
    whole.classList.toggle("resized", isSet);
    whole.style.setProperty(`--${dataset.name}`, isSet ? `${kept}%` : "");
    splitter.ariaValueNow = Math.round(now());
    onResize();
    return kept;
  }

  const move = (percent) => inBrowser.set(key, place(percent));
  splitter.addEventListener("pointerdown", ({ pointerId }) => splitter.setPointerCapture(pointerId));
  splitter.addEventListener("pointermove", (event) => splitter.hasPointerCapture(event.pointerId) && move(percentAt(event[axis])));
  splitter.addEventListener("dblclick", () => move(null));
  splitter.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS || event.key === "Enter") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(now() + KEYS[event.key]);
  });
  splitter.hidden = false;
  place(inBrowser.get(key));
}

export function setUpSplitters(onResize) {
  for (const each of document.querySelectorAll(".splitter")) setUp(each, onResize);
}
