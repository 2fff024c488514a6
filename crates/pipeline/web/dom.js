// Builds elements. Text enters the document only as a text node, so it is never parsed as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** How many more items one click expands. */
export const BATCH_SIZE = 100;

/** @type {Map<string, number>} The number of items shown in each expanded list, by the list's key. */
const expandedCounts = new Map();
let isPrinting = false;

/** @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const getInput = (id) => /** @type {HTMLInputElement} */ (getElement(id));

/** @param {string} id */
export const getDialog = (id) => /** @type {HTMLDialogElement} */ (getElement(id));

/** @type {(count: number, singular: string, plural?: string) => string} */
export const formatCount = (count, singular, plural = `${singular}s`) => `${count} ${count === 1 ? singular : plural}`;

/** @type {(node: HTMLElement, children: Child[]) => void} */
export function setChildren(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
}

/** @type {(tag: string, properties?: object, children?: Child[]) => HTMLElement} */
export function createElement(tag, properties = {}, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  setChildren(node, children);
  return node;
}

/** @type {(content: Child, onclick: () => void, className?: string) => HTMLElement} */
export const createButton = (content, onclick, className = "") =>
  createElement("button", { type: "button", onclick, className }, [content]);

/** @type {(text: string) => HTMLElement} Keeps right-to-left text from reordering its neighbours. */
export const isolateText = (text) => createElement("bdi", {}, [text]);

/** @type {(parts: string[]) => Child[]} Highlights the parts at odd indices. */
export const markMentions = (parts) => parts.map((part, index) => (index % 2 ? createElement("mark", {}, [part]) : part));

/** @type {(href: string, text: string) => Child} Only an HTTP URL becomes a link. */
export const createWebLink = (href, text) =>
  /^https?:\/\//i.test(href) ? createElement("a", { href, target: "_blank", rel: "noreferrer" }, [text]) : text;

/** @type {(url: string) => Child} */
export const createUrlLine = (url) => url && createElement("p", { className: "url quiet" }, [createWebLink(url, url)]);

/** @type {(fields: [string, string][]) => Child} */
export function createFieldList(fields) {
  const items = fields.flatMap(([name, value]) => [createElement("dt", {}, [name]), createElement("dd", {}, [isolateText(value)])]);
  return items.length > 0 && createElement("dl", {}, items);
}

/** @param {boolean} value While it is true, every list is fully expanded. */
export function setPrinting(value) {
  isPrinting = value;
}

/**
 * Fills `list` with its first `initialCount` items and any pinned ones.
 * @template T
 * @param {HTMLElement} list
 * @param {{key: string, items: T[], initialCount: number, build: (item: T) => HTMLElement,
 *   isPinned?: (item: T) => boolean}} content
 * @returns {HTMLElement[]} The list, and the button that expands it.
 */
export function createExpandableList(list, { key, items, initialCount, build, isPinned = () => false }) {
  const getShownCount = () => (isPrinting ? items.length : (expandedCounts.get(key) ?? initialCount));
  const fillList = () => {
    const shownCount = getShownCount();
    setChildren(list, items.filter((item, index) => index < shownCount || isPinned(item)).map(build));
    button.textContent = `${items.length - list.children.length} more`;
    button.hidden = list.children.length === items.length;
  };
  const expandList = () => {
    const firstNewIndex = getShownCount();
    expandedCounts.set(key, firstNewIndex + BATCH_SIZE);
    fillList();
    Object.assign(/** @type {HTMLElement} */ (list.children[firstNewIndex]), { tabIndex: -1 }).focus();
  };
  const button = createButton("", expandList, "more screen");
  fillList();
  return [list, button];
}
