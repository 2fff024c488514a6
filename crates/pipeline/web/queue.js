// `review --people` and `--authors`: asks about each possible link in turn. The server is src/review/queue.rs.

import { createButton, createElement, formatCount, getElement, getInput, isolateText, setChildren } from "#dom";
import { createLinkContent, createProfile, linkHooks, people, renderPeople, selectPeople, texts } from "#links";
import { showMessage } from "#message";
import { postJson } from "#request";

/** @import {Answer, Link, Profile} from "#links" */
/** @typedef {{person: Profile, link: Link}} Question */

/** @type {Record<string, Answer>} */
const ANSWERS_BY_KEY = { y: "yes", n: "no", u: "unsure" };
const VERBS = { yes: "Confirmed", no: "Rejected", unsure: "Skipped" };

/** @type {Question[]} Each link as it was before an answer. */
const undoStack = [];
/** @type {Question | undefined} */
let current;
let isSaving = false;

/** @type {(document: number) => HTMLElement} */
function createTextViewer(document) {
  const text = createElement("div", { id: "viewer-text", tabIndex: 0 });
  const ontoggle = async () => {
    text.textContent ||= /** @type {string | undefined} */ (await postJson("text", { document })) ?? "";
  };
  return createElement("details", { ontoggle }, [createElement("summary", {}, ["Whole text"]), text]);
}

/** @type {(question: Question) => HTMLElement[]} */
const createSides = ({ person, link }) => [
  createElement("li", {}, createProfile({ ...person, ...link.profile }, "h3")),
  createElement("li", {}, [...createLinkContent(link), createTextViewer(link.document)]),
];

/** @type {(isPreferred?: (question: Question) => boolean) => void} */
function renderQuestion(isPreferred = () => false) {
  const questions = selectPeople()
    .flatMap((person) => person.links.map((link) => ({ person, link })))
    .filter(({ link }) => link.status === "possible" && link.answer === null);
  current = questions.find(isPreferred) ?? questions[0];
  getElement("asked").textContent = current ? texts.question : "No possible match is left to review.";
  getElement("progress").textContent = current ? `${formatCount(questions.length, "possible match", "possible matches")} left` : "";
  getElement("answers").hidden = !current;
  getInput("undo").disabled = undoStack.length === 0;
  setChildren(getElement("compared"), current ? createSides(current) : []);
}

/** @type {(question: Question, answer: ?Answer, verb: string, onSaved: () => void) => Promise<void>} */
async function saveAnswer({ person, link }, answer, verb, onSaved) {
  if (isSaving) return;
  isSaving = true;
  const request = { other: link.other, document: link.document, answer };
  const changed = /** @type {{stale: number[], people: Profile[]} | undefined} */ (await postJson("answer", request));
  isSaving = false;
  if (!changed) return;
  const keptIndices = new Set(changed.people.map(({ index }) => index));
  for (const index of changed.stale) if (!keptIndices.has(index)) people.delete(index);
  for (const profile of changed.people) people.set(profile.index, profile);
  onSaved();
  showMessage([`${verb} `, isolateText(link.title || link.id), " for ", isolateText(`${person.name} [${person.id}]`), "."]);
  renderPeople();
}

/** @type {(question: Question | undefined, answer: Answer) => void} */
function answerQuestion(question, answer) {
  if (!question) return;
  saveAnswer(question, answer, VERBS[answer], () => {
    undoStack.push(question);
    // After a rejection, the document may be a namesake's.
    renderQuestion(({ link }) => answer === "no" && link.document === question.link.document);
  });
}

function undoAnswer() {
  const last = undoStack.at(-1);
  if (!last) return;
  saveAnswer(last, last.link.answer, "Undid the answer on", () => {
    undoStack.pop();
    renderQuestion(({ link }) => link.other === last.link.other && link.document === last.link.document);
  });
}

linkHooks.createTools = (person, link) =>
  link.other !== null &&
  createElement("div", { className: "tools screen" }, [
    link.answer !== "yes" && createButton("Confirm", () => answerQuestion({ person, link }, "yes")),
    link.answer !== "no" && createButton("Reject", () => answerQuestion({ person, link }, "no")),
  ]);
for (const answer of Object.values(ANSWERS_BY_KEY)) getElement(answer).onclick = () => answerQuestion(current, answer);
getElement("undo").onclick = undoAnswer;
getInput("filter").addEventListener("input", () => renderQuestion());

// A fast answer is saved between the clicks of a double click, and between the repeats of a held key.
document.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.altKey || event.target instanceof HTMLInputElement) return;
  const [key, hasModifier] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (hasModifier && key === "z" && !event.shiftKey) undoAnswer();
  else if (!hasModifier && Object.hasOwn(ANSWERS_BY_KEY, key)) answerQuestion(current, ANSWERS_BY_KEY[key]);
});

renderPeople();
renderQuestion();
