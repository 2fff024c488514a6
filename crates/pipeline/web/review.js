// The entry point of the review app: the report, with tools whose edits the server saves and applies.

import { hasCard } from "#cards";
import { fetchText, hasWordInText, isSearched, searchText, syncBlock } from "#client";
import { data, getPageTitle, listPages } from "#data";
import { askForLabel, choosePerson, createPersonTitle } from "#dialogs";
import { createButton, getElement, isolateText } from "#dom";
import { otherTabs, sendEdit } from "#edits";
import { splitWords } from "#filter";
import { hooks } from "#hooks";
import { findPerson, getClustering, getFilter, getSelectedBlock, getThreshold } from "#location";
import { renderLabels, renderQuestion } from "#panels";
import { render, startView } from "#view";

/** @import {Block, Person} from "#data" */

/** The buttons that change labels, or open a dialog that does. */
const EDIT_BUTTONS = ":is(.tools, #answers, dialog) button, footer > button";

let isSearching = false;

/** @param {Block} block */
const isLoaded = (block) => getClustering(block).threshold === getThreshold(block);

/** Loads the current labels and the selected threshold, and renders only if either has changed. */
async function refreshView() {
  const block = getSelectedBlock() ?? data.blocks[0];
  const getViewKey = () => `${data.session.version} ${getClustering(block).threshold}`;
  const keyBefore = getViewKey();
  await syncBlock(block);
  if (getViewKey() !== keyBefore) render();
}

/** Searches the text for one new word of the filter; the render that follows starts the next search. */
async function searchNextWord() {
  const word = splitWords(getFilter()).find((candidate) => !isSearched(candidate));
  if (word === undefined || isSearching) return;
  isSearching = true;
  const isFound = await searchText(word);
  isSearching = false;
  if (isFound) render();
}

/** @type {(block: Block, person: Person, page: number) => void} The focus stays with the person. */
function rejectPage(block, person, page) {
  const pickRemainingPage = () => {
    const destination = findPerson(block, page);
    const moved = new Set(destination && listPages(destination));
    return listPages(person).find((member) => !moved.has(member)) ?? page;
  };
  sendEdit({ kind: "move", page, to: null }, pickRemainingPage);
}

/** @param {"undo" | "redo"} kind */
function stepHistory(kind) {
  if (data.session[kind]) sendEdit({ kind });
}

hooks.createPersonTools = (block, person) => {
  const [page] = person.members[0];
  const title = ["Merge person ", ...createPersonTitle(person), " with"];
  return [
    createButton(person.label ? "Rename" : "Name", () => askForLabel(block, person)),
    createButton("Merge with…", () => choosePerson(block, person, title, (to) => sendEdit({ kind: "merge", page, to }))),
    ...(person.members.length > 1 ? [createButton("Split", () => sendEdit({ kind: "split", page }))] : []),
  ];
};

hooks.createPageTools = (block, person, page) => {
  const title = ["Move “", isolateText(getPageTitle(block.pages[page])), "” to"];
  return [
    createButton("Move to…", () => choosePerson(block, person, title, (to) => sendEdit({ kind: "move", page, to }))),
    hasCard(person)
      ? createButton("Not this person", () => rejectPage(block, person, page))
      : createButton("Name", () => askForLabel(block, person)),
  ];
};

hooks.getTextLoader = (block, page) => () => fetchText(block, page);
hooks.hasWordInText = hasWordInText;

hooks.afterRender = (block) => {
  for (const kind of /** @type {const} */ (["undo", "redo"])) {
    Object.assign(getElement(kind), { disabled: !data.session[kind], title: data.session[kind] ?? "" });
  }
  getElement("question").hidden = !block;
  getElement("labels").hidden = !block?.labels.length;
  searchNextWord();
  if (!block) return;
  renderQuestion(block);
  renderLabels(block);
  if (!isLoaded(block)) refreshView();
};

hooks.loadClusterings = async () => {
  for (const block of data.blocks) if (!isLoaded(block)) await syncBlock(block);
  return data.blocks.every(isLoaded);
};

// A fast edit finishes between the clicks of a double click, and between the repeats of a held key.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest(EDIT_BUTTONS)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.matches("input[type=search], dialog *");
  if ((key !== "z" && key !== "y") || isTyping) return;
  event.preventDefault();
  if (!event.repeat) stepHistory(key === "y" || event.shiftKey ? "redo" : "undo");
});
getElement("undo").onclick = () => stepHistory("undo");
getElement("redo").onclick = () => stepHistory("redo");
getElement("scope").textContent = "The filter searches the whole text, titles, ids, URLs, fields, keywords and labels.";
// Another tab or an editor may have changed the labels. An open dialog would then refer to old people.
otherTabs.onmessage = document.onvisibilitychange = () => {
  if (!document.querySelector("dialog[open]")) refreshView();
};

startView();
