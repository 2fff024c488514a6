// The filter matches pages that have every word, in any order, case and accents.

import { getPageTitle } from "#data";
import { hooks } from "#hooks";
import { getClustering } from "#location";

/** @import {Block, Member, Page, Person} from "#data" */
/** @typedef {{person: Person, members: Member[]}} Match */

/** @type {Record<string, string>} Letters that have no Unicode decomposition. */
const ASCII_FORMS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", "’": "'" };

/** @type {WeakMap<Page | Person, string>} */
const foldedTexts = new WeakMap();

/** @param {string} text */
function foldText(text) {
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return unaccented.toLowerCase().replace(/\P{ASCII}/gu, (letter) => ASCII_FORMS[letter] ?? letter);
}

/** @type {(owner: Page | Person, listTexts: () => (?string)[]) => string} */
function getFoldedText(owner, listTexts) {
  const text = foldedTexts.get(owner) ?? foldText(listTexts().join("\n"));
  foldedTexts.set(owner, text);
  return text;
}

/** @param {string} filter */
export const splitWords = (filter) => filter.split(/[\s,"]+/).filter(Boolean);

/** @type {(block: Block, filter: string) => Match[]} The people who have matching pages, with those pages. */
export function findMatches(block, filter) {
  const words = splitWords(filter).map((word) => [word, foldText(word)]);
  /** @type {(person: Person, member: Member) => boolean} */
  const isMatch = (person, [index, , evidence]) => {
    const page = block.pages[index];
    const listValues = () => page.fields.map(([, value]) => value);
    const texts = [
      getFoldedText(page, () => [block.name, page.id, getPageTitle(page), page.url, page.excerpt.join(""), ...listValues()]),
      getFoldedText(person, () => [person.label, person.seed, ...person.keywords]),
      foldText(block.evidence[evidence]),
    ];
    return words.every(
      ([word, folded]) => texts.some((text) => text.includes(folded)) || hooks.hasWordInText(block, index, word),
    );
  };
  const matches = getClustering(block).people.map((person) => ({
    person,
    members: words.length > 0 ? person.members.filter((member) => isMatch(person, member)) : person.members,
  }));
  return matches.filter(({ members }) => members.length > 0);
}

/** @param {Match[]} matches */
export const countPages = (matches) => matches.reduce((sum, { members }) => sum + members.length, 0);
