// Shows one block: a card for each person, and a bar of their sizes.

import { describePerson, getTag, listPages } from "#data";
import { createButton, createElement, createExpandableList, formatCount, isolateText } from "#dom";
import { downloadPerson } from "#download";
import { countPages } from "#filter";
import { hooks } from "#hooks";
import { createPageContent } from "#page";

/** @import {Block, Member, Person} from "#data" */
/** @import {Child} from "#dom" */
/** @import {Match} from "#filter" */
/**
 * @typedef {object} CardContext
 * @property {Block} block
 * @property {?number} pinnedPage It is shown even if its list is collapsed.
 * @property {(page: number) => void} showWholePerson Clears the filter, and shows the page's card.
 */

/** Okabe and Ito's colours, those on which black text is legible. */
const COLOURS = ["#56b4e9", "#e69f00", "#2fb891", "#cc79a7", "#f0e442", "#ee8544"];
const GREY = "#b4bcc6";
const INITIAL_PAGE_COUNT = 3;
const INITIAL_CARD_COUNT = 30;
const MAX_BAR_SEGMENTS = 12;
/** A lower confidence is highlighted. */
const LOW_CONFIDENCE = 0.6;

/** @param {Person} person Unlabelled singletons share one card. */
export const hasCard = (person) => person.members.length > 1 || getTag(person) !== null;

/** @param {Person} person */
export const getCardId = (person) => (hasCard(person) ? `person-${person.number}` : "singletons");

/** @param {Person} person */
const getColour = (person) => COLOURS[(person.number - 1) % COLOURS.length];

/** @type {(person: Person) => Child[]} */
export const createHeading = (person) => [`${person.number}. `, isolateText(describePerson(person))];

/** @param {HTMLElement[]} buttons */
export const createToolbar = (buttons) => buttons.length > 0 && createElement("div", { className: "tools screen" }, buttons);

/** @type {(block: Block, person: Person, member: Member) => HTMLElement} */
function createPageItem(block, person, [index, confidence, evidenceIndex]) {
  const evidence = block.evidence[evidenceIndex];
  const className = confidence !== null && confidence < LOW_CONFIDENCE ? "warning" : "";
  return createElement("li", { id: `page-${index}`, tabIndex: -1 }, [
    !hasCard(person) && createElement("p", { className: "person" }, createHeading(person)),
    ...createPageContent(block, index),
    createElement("p", { className: "quiet" }, [
      "id: ",
      isolateText(block.pages[index].id),
      confidence !== null && createElement("span", { className }, [` · ${Math.round(confidence * 100)}% confident`]),
      ...(evidence ? [" · shares ", isolateText(evidence)] : []),
    ]),
    createToolbar(hooks.createPageTools(block, person, index)),
  ]);
}

/** @type {(context: CardContext, match: Match) => HTMLElement} */
function createPersonCard({ block, pinnedPage, showWholePerson }, { person, members }) {
  const isFiltered = members.length < person.members.length;
  const size = formatCount(person.members.length, "page");
  const showAll = () => showWholePerson(members[0][0]);
  return createElement("section", { id: getCardId(person), tabIndex: -1, style: `--colour: ${getColour(person)}` }, [
    createElement("h2", {}, createHeading(person)),
    createElement("p", { className: "quiet" }, [
      isFiltered ? `${members.length} of ${size}` : size,
      ...(person.query ? [" · search: ", isolateText(person.query)] : []),
    ]),
    createToolbar([
      ...(isFiltered ? [createButton(`Show all ${person.members.length}`, showAll)] : []),
      ...hooks.createPersonTools(block, person),
      createButton("Download", () => downloadPerson(block, person)),
    ]),
    ...createExpandableList(createElement("ol"), {
      // The lowest page index outlasts the person's number.
      key: `${block.name}\n${listPages(person).reduce((left, right) => Math.min(left, right))}`,
      items: members,
      initialCount: INITIAL_PAGE_COUNT,
      build: (member) => createPageItem(block, person, member),
      isPinned: ([page]) => page === pinnedPage,
    }),
  ]);
}

/** @type {(context: CardContext, matches: Match[]) => HTMLElement} */
function createSingletonCard({ block, pinnedPage }, matches) {
  return createElement("section", { id: "singletons", tabIndex: -1, style: `--colour: ${GREY}` }, [
    createElement("h2", {}, [`${formatCount(matches.length, "person", "people")} with one page`]),
    ...createExpandableList(createElement("ol"), {
      key: `${block.name}\nsingletons`,
      items: matches,
      initialCount: 2 * INITIAL_PAGE_COUNT,
      build: ({ person, members }) => createPageItem(block, person, members[0]),
      isPinned: ({ members }) => members[0][0] === pinnedPage,
    }),
  ]);
}

/** @type {(context: CardContext, matches: Match[]) => HTMLElement[]} */
export function createCards(context, matches) {
  const cards = matches.filter(({ person }) => hasCard(person)).map((match) => [match]);
  const singletons = matches.filter(({ person }) => !hasCard(person));
  if (singletons.length > 0) cards.push(singletons);
  return createExpandableList(createElement("div", { className: "cards" }), {
    key: context.block.name,
    items: cards,
    initialCount: INITIAL_CARD_COUNT,
    build: (card) => (card === singletons ? createSingletonCard(context, card) : createPersonCard(context, card[0])),
    isPinned: (card) => card.some(({ members }) => members.some(([page]) => page === context.pinnedPage)),
  });
}

/** @type {(matches: Match[], showCard?: (page: number) => void) => HTMLElement[]} With `showCard`, the segments are buttons. */
export function createBar(matches, showCard) {
  /** @type {(label: string, colour: string, covered: Match[]) => HTMLElement} */
  const createSegment = (label, colour, covered) => {
    const pageCount = countPages(covered);
    const [size, style] = [formatCount(pageCount, "page"), `--colour: ${colour}; --pages: ${pageCount}`];
    const onclick = () => showCard?.(covered[0].members[0][0]);
    return createElement(showCard ? "button" : "div", { title: `${label} (${size})`, style, onclick }, [
      createElement("b", {}, [isolateText(label)]),
      createElement("span", {}, [size]),
    ]);
  };
  const largest = matches.filter(({ person }) => hasCard(person)).slice(0, MAX_BAR_SEGMENTS);
  const segments = largest.map((match) => {
    const label = getTag(match.person) ?? match.person.keywords[0] ?? `Person ${match.person.number}`;
    return createSegment(label, getColour(match.person), [match]);
  });
  const others = matches.filter((match) => !largest.includes(match));
  return others.length > 0 ? [...segments, createSegment("Others", GREY, others)] : segments;
}
