// The question and the list of labels, above the cards of the review app.

import { createToolbar } from "#cards";
import { createButton, createElement, formatCount, getElement, isolateText, setChildren } from "#dom";
import { createPageLink, sendEdit } from "#edits";
import { createPageContent } from "#page";

/** @import {Block, Label, PageReference, Question} from "#data" */
/** @import {Child} from "#dom" */

/** @type {Set<Block>} The blocks for which the user wants questions however little they gain. */
const unlimitedBlocks = new Set();

/** @type {(block: Block, question: Question) => HTMLElement[]} */
function createComparison(block, question) {
  /** @type {(content: Child[], note: Child[]) => HTMLElement} */
  const createItem = (content, note) => createElement("li", {}, [...content, createElement("p", { className: "quiet" }, note)]);
  /** @param {number} page */
  const createPageItem = (page) => createItem(createPageContent(block, page), ["id: ", isolateText(block.pages[page].id)]);
  if (question.kind === "answer") return question.pages.map(createPageItem);
  const seed = [createElement("h3", { dir: "auto" }, [question.seed]), createElement("p", { dir: "auto" }, [question.excerpt])];
  return [createItem(seed, ["your seed"]), createPageItem(question.page)];
}

/** @param {Block} block */
export function renderQuestion(block) {
  const { question, labels, usefulQuestionCount } = block;
  const isAsked = question !== null && (usefulQuestionCount > 0 || unlimitedBlocks.has(block));
  const hadFocus = getElement("question").contains(document.activeElement);
  const remaining = usefulQuestionCount > 0 ? `about ${formatCount(usefulQuestionCount, "question")} left` : "more answers would gain little";
  getElement("progress").textContent = `${formatCount(labels.length, "label")} so far; ${question ? remaining : "no question is left"}.`;
  getElement("answers").hidden = getElement("compared").hidden = !isAsked;
  getElement("ask-more").hidden = isAsked || !question;
  getElement("ask-more").onclick = () => {
    unlimitedBlocks.add(block);
    renderQuestion(block);
    getElement("asked").focus();
  };
  if (!isAsked) {
    getElement("asked").textContent = "The questions for this name are done";
    if (hadFocus) getElement("asked").focus();
    return;
  }
  getElement("asked").textContent =
    question.kind === "answer" ? "Are these two pages about the same person?" : "Is this page about the person of your seed?";
  setChildren(getElement("compared"), createComparison(block, question));
  for (const [id, same] of Object.entries({ yes: true, no: false, unsure: null })) {
    getElement(id).onclick = () => sendEdit({ ...question, same }, () => undefined);
  }
}

/** @param {Block} block */
export function renderLabels(block) {
  /** @param {PageReference} page */
  const createReference = (page) => (typeof page === "number" ? createPageLink(block, page) : isolateText(page));
  /** @type {(label: Label, index: number) => HTMLElement} */
  const createItem = ({ page, otherPage, person, same }, index) => {
    const verb = same === null ? "may be" : same ? "is" : "is not";
    const object = otherPage === null ? [isolateText(person ?? "")] : ["the same person as ", createReference(otherPage)];
    const removeLabel = () => sendEdit({ kind: "forget", label: index }).then(() => getElement("label-count").focus());
    return createElement("li", {}, [
      createElement("span", {}, [createReference(page), ` ${verb} about `, ...object]),
      createToolbar([createButton("Remove", removeLabel)]),
    ]);
  };
  const panel = getElement("labels");
  panel.ontoggle = () => renderLabels(block);
  getElement("label-count").textContent = `Your ${formatCount(block.labels.length, "label")}`;
  setChildren(getElement("label-list"), panel.hasAttribute("open") ? block.labels.map(createItem) : []);
}
