// Finding and making elements.
//
// Strings come in and elements go out. A string only ever becomes text and never markup, so nothing
// that was pasted can run.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(className: string, onClick: () => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** @type {(mark: string) => Node} The drawing of an X or an O. */
export const drawing = (mark) => /** @type {HTMLTemplateElement} */ (byId(`mark-${mark}`)).content.cloneNode(true);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
