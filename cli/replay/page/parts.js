// What a game's drawing is made from, with cards.js. A game's file defines `game`:
//   draw(view, frame)            the board
//   measure, score(view, seat)   the chart over time, or else chart(frame) for one of its own
//   loud, quiet                  optional patterns for the lines that matter most and least
//   print(face)                  optional: a card's { cost, figure, text, colour, icon }
// Text reaches the page only as text nodes and attribute values, never as markup.

const present = (children) => children.flat(9).filter((child) => child || child === 0);

// el("div.row.wide", child, ...) leaves out children that are false, null or empty.
function el(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name || "div");
  node.classList.add(...classes.filter(Boolean));
  node.append(...present(children));
  return node;
}

function having(attributes, node) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) node.setAttribute(name, value);
  }
  return node;
}

function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  node.append(...present(children));
  return having(attributes, node);
}

const ICONS = {
  sword: "M22 2v5L11 17l2 2-1.5 1.5-3-3L5 21l-2-2 3.5-3.5-3-3L5 11l2 2L17 2z",
  shield: "M12 1l9 3v8c0 5-4 9-9 11-5-2-9-6-9-11V4zm0 3v16c3-1.6 6-4.5 6-8V6z",
  bolt: "M14 1L4 14h6l-1 9 11-14h-7z",
  spark: "M11 2l2.5 8 8 2.5-8 2.5L11 23l-2.5-8-8-2.5 8-2.5zm8-1l1 3 3 1-3 1-1 3-1-3-3-1 3-1z",
  flask: "M8 2h8v2h-1v5l6 10c.7 1.5 0 3-2 3H5c-2 0-2.7-1.5-2-3L9 9V4H8zm3 2v5.5L9 13h6l-2-3.5V4z",
  hills: "M0 21L9 6l5 8 3-4 7 11zM19 2a2.5 2.5 0 1 0 .01 0z",
  keep: "M3 2h4v3h3V2h4v3h3V2h4v7l-2 2v11h-4v-4a3 3 0 0 0-6 0v4H5V11L3 9z",
  ruin: "M5 12l3 3 2-4 3 5 3-2 3 3v3h3v2H2v-2h3z",
  flag: "M4 2h2v1h15l-4 5 4 5H6v9H4z",
  heart: "M12 22C5 16 2 13 2 8.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2C22 13 19 16 12 22z",
  crown: "M1 6l6 5 5-8 5 8 6-5-3 12H4zm3 13.5h16V22H4z",
  warning: "M12 2l11 20H1zm-1.2 7v7h2.4V9zm0 8.5v2.4h2.4v-2.4z",
  fighter:
    "M12.5 1a2.6 2.6 0 1 0 .01 0zM9 7h5l3 2.5 5-1.5.6 2.3-6 2.2-2-1.3-.4 3 4 3V23h-3v-4.3l-3.8-2.2L6 23H2.5L8 14l.3-3.5L6.5 12l1.7 2-1.7 1.5L3 11.7z",
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  earlier: "M12 5v14l-9-7zM21 5v14l-9-7z",
  back: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  forward: "M9 4L7 6l6 6-6 6 2 2 8-8z",
  later: "M12 5v14l9-7zM3 5v14l9-7z",
  last: "M16 5h3v14h-3zM5 5v14l10-7z",
  flip: "M7 3l5 6H8.2v11H5.8V9H2zm10 18l-5-6h3.8V4h2.4v11H22z",
  share:
    "M7 7h4v2H7a3 3 0 0 0 0 6h4v2H7A5 5 0 0 1 7 7zm6 0h4a5 5 0 0 1 0 10h-4v-2h4a3 3 0 0 0 0-6h-4zm-5 4h8v2H8z",
  close: "M6 4l6 6 6-6 2 2-6 6 6 6-2 2-6-6-6 6-2-2 6-6-6-6z",
};

const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );

const player = (seat) => el(`bdi.name.seat${seat}`, match.names[seat]);
const tag = (text) => el("span.tag", text);
const alarm = (text) => el("span.tag.alarm", text);
const note = (text) => el("p.aside", text);
const unseen = (text) => el("span.unseen", text); // for a screen reader

// A part with a key is followed from frame to frame: it slides when it moves, and is ringed when
// its text changes. A new one flies in `from` the first of those keys that was on the board.
// A change in its `value` floats up from it, and an arrow goes to each key that it `aims` at.
function keyed(key, node, { from = [], value, aims = [] } = {}) {
  const [origins, targets] = [from.join("\n"), aims.join("\n")];
  return having(
    { "data-key": key, "data-from": origins, "data-value": value, "data-aims": targets },
    node,
  );
}

const stat = (seat, label, value) =>
  keyed(`${seat} ${label}`, el("span.stat", el("b", value), " ", label));

function meter(value, most) {
  const pips = Array.from({ length: most }, (_, at) => el(at < value ? "i.on" : "i"));
  return having({ "aria-hidden": true }, el("span.meter", pips));
}

// The figure that wins or loses the game.
const score = (seat, label, value, most) =>
  el(
    ".score",
    meter(value, Math.max(most, value)),
    keyed(`${seat} score`, el("span.stat", el("b", value), " ", label), { value }),
  );

const row = (label, ...items) =>
  el(".row", el("span.label", label), el(".items", present(items).length ? items : note("none")));

function side(seat, title, ...rest) {
  const node = el(`.side.seat${seat}`, el(".heading", player(seat), title), rest);
  return having({ role: "group", "aria-label": match.names[seat] }, node);
}

const phase = (view, ...more) =>
  el(".middle", el("span.phase", view.turn ? `${view.phase} phase` : "set-up"), more);
