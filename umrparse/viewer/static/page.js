"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const variablesOf = (element) => element.dataset.v.split(" ");
const isShown = (element) => element.checkVisibility();
const cards = all("article");
const lines = all(".line");
const scroller = document.getElementById("sentences");
const overview = document.querySelector("aside");

// The variables of a gold or AMR graph must not be taken for the document's.
for (const element of all(".foreign [data-v]")) delete element.dataset.v;

const elementsOf = new Map();
for (const element of all("[data-v]")) {
  for (const variable of variablesOf(element)) {
    if (!elementsOf.has(variable)) elementsOf.set(variable, []);
    elementsOf.get(variable).push(element);
  }
}

const chainOf = new Map();
for (const element of all(".chain")) {
  const chain = { name: element.dataset.name, members: all("[data-v]", element).flatMap(variablesOf) };
  for (const variable of chain.members) chainOf.set(variable, chain);
}

/* Highlighting */

let selected = [];
let marked = [];

const definition = (variable) =>
  elementsOf.get(variable).find((element) => element.matches("pre b") && element.textContent !== variable);

function describe(variable) {
  const chain = chainOf.get(variable);
  const node = definition(variable)?.textContent ?? variable;
  if (!chain) return node;
  const place = chain.members.indexOf(variable) + 1;
  return `${node}: mention ${place} of ${chain.members.length} in chain ${chain.name}`;
}

function highlight(variables) {
  for (const element of marked) element.classList.remove("lit", "kin");
  const own = new Set(variables.flatMap((variable) => elementsOf.get(variable)));
  const kin = variables
    .flatMap((variable) => chainOf.get(variable)?.members ?? [])
    .flatMap((variable) => elementsOf.get(variable));
  marked = [...own, ...kin];
  for (const element of marked) element.classList.add(own.has(element) ? "lit" : "kin");
  document.getElementById("status").textContent = variables.map(describe).join("; ");
}

function preview(event) {
  const element = event.target.closest("[data-v]");
  highlight(element ? variablesOf(element) : selected);
}

/* Moving between sentences */

let current = 0;

function markCurrent(position) {
  lines[current]?.classList.remove("current");
  current = position;
  lines[current]?.classList.add("current");
}

function goTo(position) {
  if (!cards[position]) return;
  markCurrent(position);
  cards[position].scrollIntoView();
  lines[position].scrollIntoView({ block: "nearest" });
}

function step(position) {
  goTo(position);
  cards[position]?.focus({ preventScroll: true });
}

function nextFlagged() {
  const flagged = all(".flagged").map((card) => cards.indexOf(card));
  step(flagged.find((position) => position > current) ?? flagged[0]);
}

// Follows the reader's scrolling, but leaves a chosen sentence current while it is in view.
let followed = null;
function follow() {
  const view = scroller.getBoundingClientRect();
  const box = cards[current].getBoundingClientRect();
  if (box.bottom > view.top + 60 && box.top < view.bottom - 60 && followed === null) return;
  const card = document.elementFromPoint(view.left + 8, view.top + 60)?.closest("article");
  if (!card) return;
  followed = card;
  markCurrent(cards.indexOf(card));
  lines[current].scrollIntoView({ block: "nearest" });
}

function showInFigure(variable) {
  const shown = elementsOf.get(variable).findLast((element) => element.matches(".node") && isShown(element));
  (shown ?? definition(variable)).scrollIntoView({ block: "nearest", inline: "nearest" });
}

function showNode(variable) {
  const card = definition(variable)?.closest("article");
  if (!card) return;
  goTo(cards.indexOf(card));
  showInFigure(variable);
}

function showInOverview(variable) {
  const shown = elementsOf.get(variable).find((e) => overview.contains(e) && isShown(e));
  shown?.scrollIntoView({ block: "nearest" });
}

function select(element) {
  selected = element ? variablesOf(element) : [];
  highlight(selected);
  if (!element) return;
  const home = definition(selected[0])?.closest("article");
  if (home?.contains(element)) markCurrent(cards.indexOf(home));
  else showNode(selected[0]);
  if (element.matches(".pointer, .words *")) showInFigure(selected[0]);
  if (!overview.contains(element)) showInOverview(selected[0]);
}

function nextMention() {
  const variable = selected.find((candidate) => chainOf.has(candidate));
  if (!variable) return;
  const { members } = chainOf.get(variable);
  selected = [members[(members.indexOf(variable) + 1) % members.length]];
  showNode(selected[0]);
  showInOverview(selected[0]);
  highlight(selected);
}

/* Keys */

function moveFocus(from, offset) {
  const items = all("[data-v]", from.closest("[data-group]"));
  const start = from.matches("#text") ? items.indexOf(lines[current]?.querySelector("[data-v]")) : 0;
  const item = from.matches("[data-v]") ? items[items.indexOf(from) + offset] : items[Math.max(start, 0)];
  item?.setAttribute("tabindex", "-1");
  item?.focus();
}

const shortcuts = new Map([
  ["j", () => step(current + 1)],
  ["k", () => step(current - 1)],
  ["n", nextFlagged],
  ["m", nextMention],
  ["Escape", () => select(null)],
]);

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { key, target } = event;
  if (shortcuts.has(key)) {
    followed = null;
    shortcuts.get(key)();
  } else if ((key === "ArrowRight" || key === "ArrowLeft") && target.closest("[data-group]")) {
    moveFocus(target, key === "ArrowRight" ? 1 : -1);
  } else if ((key === "Enter" || key === " ") && target.matches("[data-v]")) {
    followed = null;
    select(target);
  } else {
    return;
  }
  event.preventDefault();
});

/* The pointer and the controls */

function download(extension) {
  const { name, files } = JSON.parse(document.getElementById("downloads").textContent);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([files[extension]], { type: "application/octet-stream" }));
  link.download = `${name}.${extension}`;
  link.click();
}

document.addEventListener("click", ({ target }) => {
  followed = null;
  const element = target.closest("[data-v]");
  const line = target.closest(".line");
  if (element) select(element);
  else if (line) goTo(lines.indexOf(line));
  else if (target.matches("[data-download]")) download(target.dataset.download);
  else if (target.matches("#next-flagged")) nextFlagged();
  else if (target.closest("article")) select(null);
});

document.addEventListener("change", ({ target }) => {
  document.body.dataset[target.name] = target.value;
  if (target.name !== "pane") goTo(current);
  else if (selected.length) showInOverview(selected[0]);
});

document.addEventListener("mouseover", preview);
document.addEventListener("focusin", preview);
scroller.addEventListener("scroll", follow, { passive: true });
markCurrent(0);
