// The report of `link` or `authors`: a card for each person, from the data of that command's report.rs.

import { createElement, createExpandableList, createFieldList, createUrlLine, formatCount, getElement, getInput, isolateText, markMentions, setChildren, setPrinting } from "#dom";

/** @import {Child} from "#dom" */
/**
 * @typedef {"yes" | "no" | "unsure"} Answer
 * @typedef {{document: number, other: ?number, id: string, title: string, url: string, status: string,
 *   probability: ?number, excerpt: string[], matchedOn: string[], conflicts: string[], answer: ?Answer,
 *   fields?: [string, string][], note?: string, profile?: Partial<Profile>}} Link
 *   An answer compares `document` with `other`. In a question, `profile` overrides the person's.
 * @typedef {{index: number, id: string, name: string, text: string, fields: [string, string][],
 *   documentCount: number, links: Link[]}} Profile
 */

const INITIAL_LINK_COUNT = 3;
const INITIAL_CARD_COUNT = 30;

const TEXTS_BY_COMMAND = {
  link: {
    title: "Documents about known people",
    question: "Is this document about this person?",
    formatPersonCount: (/** @type {number} */ count) => `${formatCount(count, "person", "people")} mentioned`,
    formatDocumentCount: (/** @type {number} */ count) => `, of ${formatCount(count, "document")} with the name`,
  },
  authors: {
    title: "Authors and their papers",
    question: "Is the marked author this person?",
    formatPersonCount: (/** @type {number} */ count) => formatCount(count, "person", "people"),
    formatDocumentCount: (/** @type {number} */ count) => `; this id has ${formatCount(count, "paper")}`,
  },
};

/** @type {{command: keyof typeof TEXTS_BY_COMMAND, people: Profile[]}} */
const data = JSON.parse(getElement("data").textContent);
export const texts = TEXTS_BY_COMMAND[data.command];
/** By `index`, in display order. */
export const people = new Map(data.people.map((person) => [person.index, person]));

/** The review app replaces these. */
export const linkHooks = {
  /** @type {(person: Profile, link: Link) => Child} */
  createTools: () => null,
};

/** @type {(links: Link[]) => string} */
function formatStatuses(links) {
  const countStatus = (/** @type {string} */ status) => links.filter((link) => link.status === status).length;
  return `${formatCount(countStatus("match"), "match", "matches")}, ${countStatus("possible")} possible`;
}

/** @type {(person: Profile, headingTag: string) => Child[]} */
export const createProfile = (person, headingTag) => [
  createElement(headingTag, {}, [isolateText(person.name), " [", isolateText(person.id), "]"]),
  createElement("p", { dir: "auto", className: "lines" }, [person.text]),
  createFieldList(person.fields),
];

/** @type {(link: Link) => Child[]} */
export function createLinkContent(link) {
  /** @type {(label: string, reasons: string[], className: string) => Child} */
  const createReasons = (label, reasons, className) =>
    reasons.length > 0 && createElement("p", { className }, [label, isolateText(reasons.join("; "))]);
  return [
    createElement("h3", { dir: "auto" }, [link.title || link.id]),
    createUrlLine(link.url),
    createElement("p", { dir: "auto" }, markMentions(link.excerpt)),
    createFieldList(link.fields ?? []),
    createElement("p", { className: "quiet" }, [
      createElement("b", {}, [link.status]),
      link.probability !== null && ` · ${Math.round(link.probability * 100)}%`,
      link.note && ` · ${link.note}`,
      " · id: ",
      isolateText(link.id),
    ]),
    createReasons("Matched on: ", link.matchedOn, "quiet"),
    createReasons("Conflicts: ", link.conflicts, "warning"),
  ];
}

/** @type {(person: Profile) => HTMLElement} */
const createCard = (person) =>
  createElement("section", {}, [
    ...createProfile(person, "h2"),
    createElement("p", { className: "quiet" }, [formatStatuses(person.links), texts.formatDocumentCount(person.documentCount)]),
    ...createExpandableList(createElement("ol"), {
      key: `person-${person.index}`,
      items: person.links,
      initialCount: INITIAL_LINK_COUNT,
      build: (link) => createElement("li", {}, [...createLinkContent(link), linkHooks.createTools(person, link)]),
    }),
  ]);

/** The people whom the filter selects. */
export function selectPeople() {
  const words = getInput("filter").value.toLowerCase().split(/\s+/);
  return [...people.values()].filter(({ name, id }) => words.every((word) => `${name} ${id}`.toLowerCase().includes(word)));
}

export function renderPeople() {
  const items = selectPeople();
  const statuses = formatStatuses(items.flatMap((person) => person.links));
  getElement("totals").textContent = `${texts.formatPersonCount(items.length)}: ${statuses}`;
  const content = { key: "people", items, initialCount: INITIAL_CARD_COUNT, build: createCard };
  setChildren(getElement("people"), createExpandableList(createElement("div", { className: "cards" }), content));
}

getElement("title").textContent = texts.title;
getInput("filter").addEventListener("input", renderPeople);
window.onbeforeprint = window.onafterprint = (event) => {
  setPrinting(event.type === "beforeprint");
  renderPeople();
};
renderPeople();
