// Cards, at each size that they are drawn in. Any of them can be chosen, to be read.
const COLOURS = {
  red: "#b5342a",
  blue: "#2463ad",
  green: "#2a7440",
  black: "#1c1a1f",
  purple: "#68399b",
  brown: "#84512a",
  teal: "#136f75",
  grey: "#666b72",
  orange: "#b1500e",
  pink: "#ad3271",
  yellow: "#e2b432",
  white: "#ece3c8",
};
const PALE = ["yellow", "white"];

// A card set may name colours of its own, and each of those gets a steady hue.
function painted(colour, node) {
  const name = (colour ?? "grey").toLowerCase();
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  const paint = Object.hasOwn(COLOURS, name) ? COLOURS[name] : `hsl(${hue} 55% 30%)`;
  node.style.setProperty("--colour", paint);
  node.style.setProperty("--on-colour", PALE.includes(name) ? "#241d08" : "#fff");
  return node;
}

// A token and a card may share a name, so `type` can say which is meant.
const facesCalled = (name, type) =>
  match.cards.filter((face) => face.name === name && (!type || face.type === type));
const faceOf = (name, type) => facesCalled(name, type)[0] ?? facesCalled(name)[0];
const printed = (face) => (face ? { text: face.text, icon: "spark", ...game.print?.(face) } : {});

function readable(face, node) {
  if (face) having({ "data-card": face.name, "data-type": face.type }, node);
  return painted(printed(face).colour, node);
}

function chip(name, { count = 1, type, key, from, look = "" } = {}) {
  const node = el(`button.chip.${look}`, count > 1 && `${count}× `, el("bdi", name));
  return keyed(key, readable(faceOf(name, type), node), { from });
}

const counted = (names) =>
  names.reduce((counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1), new Map());
const chips = (names, options) =>
  [...counted(names)].map(([name, count]) => chip(name, { count, ...options }));

function cardParts(name, face, { figure, text, tags = [] }) {
  const print = printed(face);
  const words = text ?? print.text;
  return [
    el("span.band", el("bdi.title", name), print.cost && el("span.cost", print.cost)),
    el("span.art", print.icon && icon(print.icon), words && el("span.text", words)),
    el(
      "span.foot",
      el("span.tags", tags),
      present([figure ?? print.figure]).map((each) => el("b.figure", each)),
    ),
  ];
}

function card(name, { key, from, value, aims, type, look = "", ...state } = {}) {
  const face = faceOf(name, type);
  const node = readable(face, el(`button.card.${look}`, cardParts(name, face, state)));
  return keyed(key, node, { from, value, aims });
}

// A card with others attached, each of which can be read.
const wearing = (node, names) => el(".piece", node, chips(names, { look: "worn" }));

const cardBack = (text, key, from) => keyed(key, el("span.card.back", el("span", text)), { from });

function pile(seat, label, names) {
  const node = el("button.stat.pile", el("b", names.length), " ", label);
  node.disabled = !names.length;
  node.addEventListener("click", () => readPile(`${match.names[seat]}: ${label}`, names));
  return keyed(`${seat} ${label}`, node);
}

// The row under a player's name: the size of their hand and deck, and then `piles`.
function holdings(view, seat, ...piles) {
  const { hand, deck } = view.sides[seat];
  const backs = Array.from({ length: Math.min(hand, 10) }, () => el("i.mini"));
  const size = el("span.stat", el("span.backs", backs), el("b", hand), " in hand");
  const held = () => {
    const seen = new Map();
    return view.hand.map((name) => {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return card(name, { key: `held ${name} ${seen.get(name)}`, from: [`${seat} deck`] });
    });
  };
  return [
    el(".items.holdings", keyed(`${seat} hand`, size), stat(seat, "deck", deck), piles),
    hasHand(seat) && el(".hand", held()),
    view.looker?.seat === seat && lookedAt(view, seat),
  ];
}

function lookedAt(view, seat) {
  const from = [`${seat} deck`];
  const cards = Array.from({ length: view.looker.cards }, (_, at) =>
    view.looking
      ? card(view.looking[at], { key: `looked ${at}`, from })
      : cardBack("hidden", `looked ${at}`, from),
  );
  return el(".looked", el("span.label", "top of the deck"), el(".hand", cards));
}

// What was picked for a card as it was played: its X, and its option in brackets.
const pickedX = (each) => each.picked?.match(/^with (X = \d+)/)?.[1];
const pickedText = (each) =>
  each.picked
    ?.match(/\((.*)\)$/)?.[1]
    .replace(/^./u, (first) => first.toUpperCase())
    .concat(".");

// Where a card that is played comes from.
const handKeys = (seat, name) => [...(hasHand(seat) ? [`held ${name} 1`] : []), `${seat} hand`];
