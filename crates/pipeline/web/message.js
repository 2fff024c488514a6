// The status line of the review app.

import { getElement, setChildren } from "#dom";

/** @import {Child} from "#dom" */

/** @param {Child[]} children */
export function showMessage(children) {
  setChildren(Object.assign(getElement("message"), { className: "" }), children);
}

/** @param {string} text */
export function showError(text) {
  Object.assign(getElement("message"), { textContent: text, className: "warning" });
}
