// The dialogs of the review app. Each names the page or person that it acts on.

import { createHeading } from "#cards";
import { createButton, createElement, formatCount, getDialog, getElement, getInput, isolateText, setChildren } from "#dom";
import { sendEdit } from "#edits";
import { findMatches } from "#filter";
import { getClustering } from "#location";

/** @import {Block, Person} from "#data" */
/** @import {Child} from "#dom" */

const MAX_CHOICES = 50;

/** @type {(person: Person) => Child[]} */
export const createPersonTitle = (person) => [...createHeading(person), ` (${formatCount(person.members.length, "page")})`];

/** @param {KeyboardEvent} event */
function moveBetweenChoices(event) {
  const stops = /** @type {HTMLElement[]} */ ([getElement("chooser-filter"), ...getElement("choices").children]);
  const index = stops.findIndex((stop) => stop === event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined || index < 0) return;
  event.preventDefault();
  stops[index + step]?.focus();
}

/**
 * @param {Block} block
 * @param {Person} excluded
 * @param {Child[]} title
 * @param {(page: number) => void} onChoose Gets a page of the chosen person.
 */
export function choosePerson(block, excluded, title, onChoose) {
  /** @param {Person} person */
  const createChoice = (person) =>
    createButton(createElement("span", {}, createPersonTitle(person)), () => {
      getDialog("chooser").close();
      onChoose(person.members[0][0]);
    });
  const listChoices = () => {
    const filter = getInput("chooser-filter").value;
    const numbered = getClustering(block).people[Number(filter) - 1];
    const found = numbered ? [numbered] : findMatches(block, filter).map(({ person }) => person);
    const people = found.filter(({ number }) => number !== excluded.number);
    setChildren(getElement("choices"), people.slice(0, MAX_CHOICES).map(createChoice));
    const overflow = `Showing ${MAX_CHOICES} of ${people.length} people. Type a word or a person's number to find the rest.`;
    getElement("chooser-note").textContent = people.length > MAX_CHOICES ? overflow : people.length ? "" : "Nobody matches.";
  };
  setChildren(getElement("chooser-title"), title);
  Object.assign(getInput("chooser-filter"), { value: "", oninput: listChoices });
  getDialog("chooser").onkeydown = moveBetweenChoices;
  listChoices();
  getDialog("chooser").showModal();
}

/** @type {(block: Block, person: Person) => void} It asks before a label that is in use merges two people. */
export function askForLabel(block, person) {
  setChildren(getElement("namer-title"), ["Name person ", ...createPersonTitle(person)]);
  getInput("label").value = person.label ?? "";
  getElement("namer-cancel").onclick = () => getDialog("namer").close();
  getElement("namer-form").onsubmit = (event) => {
    event.preventDefault();
    getDialog("namer").close();
    const label = getInput("label").value.trim();
    const saveLabel = () => sendEdit({ kind: "name", page: person.members[0][0], label });
    const owner = getClustering(block).people.find((other) => other.label === label || other.seed === label);
    if (!owner || owner.number === person.number) return saveLabel();
    setChildren(getElement("confirmer-title"), [
      ...["“", isolateText(label), "” is person ", ...createPersonTitle(owner)],
      ...[". Merge person ", ...createPersonTitle(person), " with them?"],
    ]);
    getElement("confirm").onclick = saveLabel;
    return getDialog("confirmer").showModal();
  };
  getDialog("namer").showModal();
}
