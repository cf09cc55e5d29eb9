// The field that takes a board, a code or a game, and the answer below it.
//
// Typed or pasted text comes in. Its likeliest reading becomes the game on the page, or else the
// answer names the fault.

import { focusBoard } from "./board.js";
import { button, byId, element } from "./dom.js";
import { Fault, attempt } from "./notation.js";
import { readingsOf } from "./readings.js";

/** @import { Go } from "./game.js" */
/** @import { Reading } from "./readings.js" */

// The field is a text area, because an input would drop the line ends of a pasted grid.
export const field = /** @type {HTMLTextAreaElement} */ (byId("pasted"));

/** @type {(kind: "note" | "fault", text: string, ...offers: Node[]) => void} */
export function answer(kind, text, ...offers) {
  byId("answer").replaceChildren(element("p", kind, element("span", "", text), ...offers));
  byId("answer").scrollIntoView({ block: "nearest" });
}

/** Empties the answer but keeps its height, so that the board below does not move. */
export function clearAnswer() {
  byId("answer").style.minHeight = `${byId("answer").getBoundingClientRect().height}px`;
  byId("answer").replaceChildren();
  field.ariaInvalid = null;
}

/** @param {Go} go */
export function setUpLookup(go) {
  byId("lookup").addEventListener("submit", (event) => {
    event.preventDefault();
    lookUp(go);
  });
  ignoreSecondClickOnOpen();
  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") focusBoard();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    lookUp(go);
  });
  field.addEventListener("input", () => (field.ariaInvalid = null));
  document.addEventListener("paste", (event) => {
    // A paste into the field is ordinary editing, unless the field holds a text that was just refused.
    if (event.target === field && !field.ariaInvalid) return;
    event.preventDefault();
    field.value = event.clipboardData?.getData("text") ?? "";
    lookUp(go);
  });
}

/** Opening may scroll the page, so the second click of a double click on Open could land on a cell. */
function ignoreSecondClickOnOpen() {
  let beganOnOpen = false;
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const isRepeat = event.detail > 1;
    if (!isRepeat) {
      beganOnOpen = event.target === byId("open");
    } else if (beganOnOpen) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  document.addEventListener("click", onClick, { capture: true });
}

/** @param {Go} go */
function lookUp(go) {
  // A text that opens leaves the field empty, and to press Open once more is no fault.
  const hasJustOpened = byId("answer").querySelector(".note") !== null;
  if (hasJustOpened && field.value === "") return focusBoard();
  byId("answer").replaceChildren();
  byId("answer").style.minHeight = "";
  const readings = attempt(() => readingsOf(field.value));
  if (readings instanceof Fault) {
    // The text keeps the focus, so that it can be corrected.
    field.ariaInvalid = "true";
    field.focus();
    answer("fault", readings.message);
  } else {
    field.value = "";
    take(readings, go);
  }
}

/** @type {(readings: Reading[], go: Go) => void} Opens the first reading and offers the others. */
function take([reading, ...others], go) {
  const offers = others.map((other) => button("", () => take([other], go), `Open ${other.name}`));
  go(reading.game);
  clearAnswer();
  focusBoard();
  byId("board").scrollIntoView({ block: "nearest" });
  answer("note", `Read as ${reading.name}. ${reading.note ?? ""}`.trim(), ...offers);
}
