// Shows one page. Its title opens the extracted text, never the saved file, whose scripts would run.

import { getPageTitle } from "#data";
import { createButton, createElement, createFieldList, createUrlLine, createWebLink, getDialog, getElement, isolateText, markMentions, setChildren } from "#dom";
import { hooks } from "#hooks";

/** @import {Block, Page, PageText} from "#data" */
/** @import {Child} from "#dom" */

/** @type {(page: Page, text?: PageText) => void} */
function showText(page, text) {
  if (!text) return;
  setChildren(getElement("viewer-title"), [isolateText(getPageTitle(page))]);
  getElement("viewer-note").textContent = `${text.isTruncated ? "The start of the text" : "The text"} that was read from the page.`;
  setChildren(getElement("viewer-text"), markMentions(text.parts));
  getDialog("viewer").showModal();
  getElement("viewer-text").scrollTop = 0;
}

/** @type {(block: Block, index: number) => Child[]} The title, the URL, the excerpt and the fields. */
export function createPageContent(block, index) {
  const page = block.pages[index];
  const title = getPageTitle(page);
  const loadText = hooks.getTextLoader(block, index);
  const textButton = loadText && createButton(title, async () => showText(page, await loadText()), "link");
  const hasExcerpt = page.excerpt.join("") !== "";
  return [
    createElement("h3", { dir: "auto" }, [textButton ?? createWebLink(page.url, title)]),
    createUrlLine(page.url),
    hasExcerpt && createElement("p", { dir: "auto" }, markMentions(page.excerpt)),
    !hasExcerpt && !page.title && page.fields.length === 0 && createElement("p", {}, ["(no text)"]),
    createFieldList(page.fields),
  ];
}
