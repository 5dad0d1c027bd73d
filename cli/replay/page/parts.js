// What every game's drawing is made from. A game's file defines `game`: its `draw(view)`, and
// either `measure` with `score(view, seat)`, for a chart over time, or its own `chart(view)`.
// Text reaches the page only as text nodes and attribute values, never as markup.
"use strict";

const match = JSON.parse(document.getElementById("match").textContent);
const [near, far] = [match.seat, 1 - match.seat];
const faces = new Map(match.cards.map((face) => [face.name, face]));

const present = (children) => children.flat(9).filter((child) => child || child === 0);

// el("div.row.wide", child, ...) leaves out children that are false, null or empty.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  node.append(...present(children));
  return node;
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

const ICONS = {
  fighter: "M12 1a4 4 0 0 1 3 6.6L23 11l-1.5 3.5L16 13l4 10h-6l-2-5-2 5H4l4-10-5.5 1.5L1 11l8-3.4A4 4 0 0 1 12 1z",
  flag: "M4 2h2v1h15l-4 5 4 5H6v9H4z",
  keep: "M3 2h4v3h3V2h4v3h3V2h4v7l-2 2v11h-4v-4a3 3 0 0 0-6 0v4H5V11L3 9z",
  ruin: "M5 12l3 3 2-4 3 5 3-2 3 3v3h3v2H2v-2h3z",
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  earlier: "M12 5v14l-9-7zM21 5v14l-9-7z",
  back: "M17 4v16L5 12z",
  forward: "M7 4v16l12-8z",
  later: "M12 5v14l9-7zM3 5v14l9-7z",
  last: "M16 5h3v14h-3zM5 5v14l10-7z",
};

const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

const player = (seat) => el(`bdi.name.seat${seat}`, match.names[seat]);
const tag = (text) => el("span.tag", text);
const alarm = (text) => el("span.tag.alarm", text);
const note = (text) => el("p.aside", text);
const hasHand = (seat) => match.hand && seat === near;

// A part with a key is outlined at a step that changes its text.
function keyed(key, node) {
  if (key) node.dataset.key = key;
  return node;
}

const stat = (seat, label, value) =>
  keyed(`${seat} ${label}`, el("span.stat", el("b", value), " ", label));

function meter(value, most) {
  const pips = Array.from({ length: most }, (_, at) => el(at < value ? "i.on" : "i"));
  const node = el("span.meter", pips);
  node.setAttribute("aria-hidden", true);
  return node;
}

function readable(name, node) {
  const face = faces.get(name);
  node.dataset.card = name;
  if (face) node.title = `${name}: ${face.text}`;
  if (face?.colour) node.dataset.colour = face.colour.toLowerCase();
  return node;
}

const chip = (name, count = 1) =>
  readable(name, el("button.chip", count > 1 && `${count}× `, el("bdi", name)));

function chips(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => chip(name, count));
}

function card(name, { key, figure, text, tags = [], look = "" } = {}) {
  const top = el("span.top", el("bdi.title", name), present([figure]).map((f) => el("b.figure", f)));
  return keyed(key, readable(name, el(`button.card.${look}`, top, text && el("span.text", text), el("span.tags", tags))));
}

const back = (text) => el("span.card.back", el("span", text));
const row = (label, ...items) => el(".row", el("span.label", label), el(".items", present(items).length ? items : note("none")));

// Stays open or shut from one step to the next.
function pile(seat, label, names) {
  const node = el("details.pile", el("summary", el("b", names.length), " ", label), el(".items", chips(names)));
  node.dataset.pile = `${seat} ${label}`;
  return node;
}

function hand(view, seat) {
  const size = view.sides[seat].hand;
  const backs = Array.from({ length: Math.min(size, 20) }, () => el("i.mini"));
  return row(`hand ${size}`, hasHand(seat) ? chips(view.hand) : backs);
}

const side = (seat, title, ...rest) =>
  el(`.side.seat${seat}`, el(".banner", player(seat), title), rest);

const phase = (view, ...more) => el(".middle", el("span.phase", `${view.phase} phase`), more);
