const FULL_LIFE = 20;
const SPACES = [1, 2, 3, 4, 5, 6, 7];
const LOOKS = {
  style: ["red", "spark"],
  base: ["blue", "sword"],
  finisher: ["purple", "bolt"],
  ability: ["teal", "fighter"],
  marker: ["teal", "flag"],
  token: ["yellow", "spark"],
  overload: ["orange", "bolt"],
};

// One key follows a card from the hand to the attack and through both discards.
const held = (seat, names) => names.map((name) => chip(name, { key: `${seat} card ${name}` }));

function attack(view, seat, frame) {
  const me = view.fighters[seat];
  const sealed = hasHand(seat) && view.sealed;
  const figures = sealed || me?.attack;
  const antes = chips(me?.antes ?? [], { type: "token", from: [`${seat} Force`] });
  const anted = antes.length > 0 && row("anted", antes);
  if (!figures) {
    const isChoosing = view.beat > 0 && frame.kind !== "end" && !frame.told.startsWith("Recycle");
    const backs = isChoosing && ["style", "base"].map((half) => cardBack(half));
    return el(`.attack.seat${seat}`, el(".pair", backs), el(".figures", anted));
  }
  const shown = ["range", "power", "priority", "guard", figures.soak && "soak"].filter(Boolean);
  const cards = figures.cards.map((name) =>
    card(name, { key: `${seat} card ${name}`, look: me.stunned ? "tired" : "" }),
  );
  return el(
    `.attack.seat${seat}`,
    el(".pair", cards),
    el(
      ".figures",
      shown.map((name) =>
        stat(seat, name, (figures[name] ?? "none") === "none" ? "no" : figures[name]),
      ),
      el(".tags", sealed && tag("sealed"), figures.stun_immunity && tag("stun immunity"), anted),
    ),
  );
}

function fighter(view, seat) {
  const me = view.fighters[seat];
  if (!me) return side(seat, note("is choosing a fighter"));
  const bonus = me.priority_bonus;
  const title = [
    view.active === seat && tag("active"),
    bonus !== 0 && tag(`priority ${bonus > 0 ? "+" : ""}${bonus}`),
    stat(seat, "Force", me.force),
    score(seat, "life", me.life, FULL_LIFE),
  ];
  const some = (label, items) => items.length > 0 && row(label, items);
  return side(
    seat,
    title,
    el(
      ".kit",
      row("hand", held(seat, [...me.styles, ...me.bases])),
      me.discards.map((names, at) => some(`discard ${at + 1}`, held(seat, names))),
      some("finisher", held(seat, present([me.finisher]))),
      some("tokens", chips(me.tokens, { type: "token" })),
    ),
  );
}

// Only where the range is plain distances from the fighter.
function reaches(me, number) {
  const [, low, high = low] = me.attack?.range.match(/^(\d+)(?:~(\d+))?$/) ?? [];
  const isOwn = me.attack?.cards.every((name) => !faceOf(name).text.includes("is measured from"));
  const distance = Math.abs(number - me.space);
  return isOwn && !me.stunned && distance >= Math.max(low, 1) && distance <= high;
}

function standee(view, seat) {
  const [me, other] = [view.fighters[seat], view.fighters[1 - seat]];
  const look = `${me.space > other.space ? "leftward" : ""}.${me.stunned ? "stunned" : ""}`;
  const node = el(
    `button.token.fighter.seat${seat}.${look}`,
    me.stunned && alarm("stunned"),
    me.dodging && tag("dodging"),
    icon("fighter"),
    el("span.plate", me.fighter),
  );
  return keyed(`${seat} fighter`, readable(faceOf(me.fighter), node), { value: me.life });
}

function marker({ name }, seat) {
  const node = el(`button.token.marker.seat${seat}`, icon("flag"), name);
  return keyed(`${seat} marker`, readable(faceOf(name, "marker"), node));
}

function space(view, number) {
  const node = el(
    ".space",
    el("span.number", unseen("space "), number),
    view.fighters.map((me, seat) => [
      me.marker?.space === number && marker(me.marker, seat),
      me.space === number && standee(view, seat),
      reaches(me, number) &&
        el(
          `span.reach.seat${seat}.${seat === far ? "far" : ""}`,
          unseen(`${me.fighter}'s `),
          "range",
        ),
    ]),
  );
  return having({ "data-place": number }, node);
}

const game = {
  measure: "Life",
  score: (view, seat) => view.fighters[seat]?.life ?? FULL_LIFE,
  loud: /takes [1-9]|loses \d+ life|is stunned|^Clash/,
  quiet: /passes\.|^Recycle|is sealed/,
  print: ({ type }) => ({ colour: LOOKS[type][0], icon: LOOKS[type][1] }),
  draw(view, frame) {
    const spaces = SPACES.map((number) => space(view, number));
    const field = el(
      ".felt",
      attack(view, far, frame),
      el(".track", spaces),
      attack(view, near, frame),
    );
    return [fighter(view, far), field, fighter(view, near)];
  },
};
