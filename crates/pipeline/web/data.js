// The data that src/report/data.rs writes. The front end never clusters: every clustering comes from there.

/**
 * @typedef {{parts: string[], isTruncated: boolean}} PageText The parts at odd indices are mentions of the name.
 * @typedef {{name: string, id: string, title: string, url: string, excerpt: string[],
 *   fields: [string, string][], text?: PageText}} Page
 * @typedef {[page: number, confidence: ?number, evidence: number]} Member
 * @typedef {{number: number, members: Member[], keywords: string[], query: ?string, seed: ?string,
 *   label: ?string}} Person
 * @typedef {{threshold: number, people: Person[]}} Clustering
 * @typedef {{kind: "answer", pages: [number, number]}
 *   | {kind: "confirm", page: number, seed: string, excerpt: string}} Question
 * @typedef {number | string} PageReference A page's index, or the id of a page that is not in the input.
 * @typedef {{page: PageReference, otherPage: ?PageReference, person: ?string, same: ?boolean}} Label
 * @typedef {{name: string, pages: Page[], threshold: number, thresholds: number[], clusterings: Clustering[],
 *   evidence: string[], labels: Label[], question: ?Question, usefulQuestionCount: number}} Block
 * @typedef {{version: number, undo: ?string, redo: ?string}} SessionState
 */

/** @type {{blocks: Block[], header: string[], session: SessionState}} Only the review app has a session. */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {Block} block */
export const getBlockTitle = (block) => block.name || "No name";

/** @param {Page} page */
export const getPageTitle = (page) => page.title || `Page ${page.id}`;

/** @param {Person} person */
export const getTag = (person) => person.label ?? person.seed;

/** @param {Person} person The label and the seed in brackets, then the keywords. */
export function describePerson(person) {
  const tags = [...new Set([person.label, person.seed])].filter(Boolean).map((tag) => `[${tag}] `);
  return tags.join("") + person.keywords.join(", ");
}

/** @param {Person} person */
export const listPages = (person) => person.members.map(([page]) => page);
