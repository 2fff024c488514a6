// Sends an edit, and reports what it did.

import { syncBlock } from "#client";
import { data, getPageTitle, listPages } from "#data";
import { BATCH_SIZE, createButton, createElement, createExpandableList, formatCount, isolateText } from "#dom";
import { getClustering, getSelectedBlock } from "#location";
import { showMessage } from "#message";
import { render, showCard, showPage } from "#view";

/** @import {Block, Person} from "#data" */
/** @import {Edit} from "#client" */

/** A longer list of moved pages starts collapsed. */
const MAX_OPEN_MOVES = 3;

export const otherTabs = new BroadcastChannel("namesakes");
let isBusy = false;

/** @type {(block: Block, page: number) => HTMLElement} */
export const createPageLink = (block, page) =>
  createButton(isolateText(getPageTitle(block.pages[page])), () => showPage(block, page), "link");

/** @type {(people: Person[]) => Map<number, Person>} */
const indexByPage = (people) => new Map(people.flatMap((person) => listPages(person).map((page) => [page, person])));

/** @type {(person: Person, other: Map<number, Person>) => Person | undefined} Who has most of the person's pages in `other`; of equals, the smallest. */
function findCounterpart(person, other) {
  const overlaps = [...Map.groupBy(listPages(person), (page) => other.get(page))];
  const getSize = (/** @type {Person | undefined} */ candidate) => candidate?.members.length ?? 0;
  overlaps.sort(([left, leftPages], [right, rightPages]) => rightPages.length - leftPages.length || getSize(left) - getSize(right));
  return overlaps[0][0];
}

/** @type {(before: Person[], after: Person[]) => number[]} A page stays if its old and new person are each other's counterpart. */
function findMovedPages(before, after) {
  const [oldPeople, newPeople] = [indexByPage(before), indexByPage(after)];
  const successors = new Map(before.map((person) => [person, findCounterpart(person, newPeople)]));
  return after.flatMap((person) => {
    const predecessor = findCounterpart(person, oldPeople);
    const isContinued = predecessor && successors.get(predecessor) === person;
    return listPages(person).filter((page) => !isContinued || oldPeople.get(page) !== predecessor);
  });
}

/** @type {(block: Block, before: Person[]) => HTMLElement | false} */
function createMoveList(block, before) {
  const { people } = getClustering(block);
  const [pages, newPeople] = [findMovedPages(before, people), indexByPage(people)];
  const list = createExpandableList(createElement("ol"), {
    key: `\nmoved in ${data.session.version}`,
    items: pages,
    initialCount: BATCH_SIZE,
    build: (page) => createElement("li", {}, [createPageLink(block, page), ` to person ${newPeople.get(page)?.number}`]),
  });
  const summary = createElement("summary", {}, [`${formatCount(pages.length, "page")} moved`]);
  return pages.length > 0 && createElement("details", { open: pages.length <= MAX_OPEN_MOVES }, [summary, ...list]);
}

/**
 * An edit is ignored while another is in flight.
 * @param {Edit} edit
 * @param {() => number | undefined} pickFocusPage Called afterwards; that page's card gets the focus.
 */
export async function sendEdit(edit, pickFocusPage = () => edit.page) {
  if (isBusy) return;
  const block = getSelectedBlock() ?? data.blocks[0];
  const before = getClustering(block).people;
  document.body.ariaBusy = String((isBusy = true));
  const isSaved = await syncBlock(block, edit);
  document.body.ariaBusy = String((isBusy = false));
  if (isSaved) {
    const { undo, redo } = data.session;
    const text = edit.kind === "undo" ? `Undone: ${redo}.` : `${edit.kind === "redo" ? "Redone" : "Saved"}: ${undo}.`;
    showMessage([text, createMoveList(block, before)]);
    otherTabs.postMessage(null);
  }
  const page = pickFocusPage();
  if (page !== undefined && block === getSelectedBlock()) showCard(block, page);
  else render();
}
