// The field that takes a board, a code or a game, and the answer below it.

import { focusBoard } from "./board.js";
import { button, byId, element } from "./dom.js";
import { Fault, attempt } from "./notation.js";
import { readingsOf } from "./readings.js";

/** @import { Go } from "./game.js" */
/** @import { Reading } from "./readings.js" */

// A text area, because an input would drop the line ends of a pasted grid.
export const field = /** @type {HTMLTextAreaElement} */ (byId("pasted"));

/** @type {(kind: "note" | "fault", text: string, ...offers: Node[]) => void} */
export function answer(kind, text, ...offers) {
  byId("answer").replaceChildren(element("p", kind, element("span", "", text), ...offers));
  byId("answer").scrollIntoView({ block: "nearest" });
}

export function clearAnswer() {
  byId("answer").replaceChildren();
  field.ariaInvalid = null;
}

/** @param {Go} go */
export function setUpLookup(go) {
  byId("lookup").addEventListener("submit", (event) => {
    event.preventDefault();
    lookUp(go);
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    lookUp(go);
  });
  document.addEventListener("paste", (event) => {
    if (event.target === field) return;
    event.preventDefault();
    field.value = event.clipboardData?.getData("text") ?? "";
    lookUp(go);
  });
}

/** @param {Go} go */
function lookUp(go) {
  const readings = attempt(() => readingsOf(field.value));
  if (readings instanceof Fault) {
    // The text keeps the focus, so that it can be corrected.
    field.ariaInvalid = "true";
    field.focus();
    answer("fault", readings.message);
  } else {
    field.value = "";
    take(readings[0], readings, go);
  }
}

/** @type {(reading: Reading, readings: Reading[], go: Go) => void} Opens one reading and offers the others. */
function take(reading, readings, go) {
  const others = readings.filter((other) => other !== reading);
  const offers = others.map((other) => button("", () => take(other, readings, go), `Open ${other.name}`));
  go(reading.game);
  clearAnswer();
  focusBoard();
  answer("note", `Read as ${reading.name}. ${reading.aside ?? ""}`.trim(), ...offers);
}
