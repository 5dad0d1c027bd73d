const FULL_LIFE = 20;

function attack(seat, figures, label) {
  const shown = ["range", "power", "priority", "guard", "soak"].filter(
    (name) => name !== "soak" || figures.soak,
  );
  return row(label, el(".attack",
    figures.cards.map((name) => card(name, { key: `${seat} ${name}` })),
    el(".items", shown.map((name) => stat(seat, name, [null, "none"].includes(figures[name]) ? "no" : figures[name])),
      figures.stun_immunity && tag("stun immunity")),
  ));
}

// A beat with no choice after the reveal is over in one step, so its attack is seen only here.
function lastAttack(view, me) {
  if (view.beat < 2) return row("attack", note("not yet revealed"));
  return row("last beat", el(".attack", me.discards[0].map((name) => card(name, { look: "tired" }))));
}

function fighter(view, seat) {
  const me = view.fighters[seat];
  const sealed = hasHand(seat) && view.sealed;
  const title = [
    chip(me.fighter),
    view.active === seat && tag("active"),
    me.stunned && alarm("stunned"),
    me.dodging && tag("dodging"),
    me.priority_bonus !== 0 && tag(`priority ${me.priority_bonus > 0 ? "+" : ""}${me.priority_bonus}`),
    el(".stats", stat(seat, "Force", me.force), stat(seat, "life", me.life)),
  ];
  const supply = [chips(me.tokens), me.antes.map((name) => alarm(`anted ${name}`))];
  return side(seat, title,
    meter(me.life, Math.max(FULL_LIFE, me.life)),
    el(".attack-place", sealed ? attack(seat, sealed, "sealed")
      : me.attack ? attack(seat, me.attack, "attack") : lastAttack(view, me)),
    el(".kit",
      row("styles", chips(me.styles)), row("discard 1", chips(me.discards[0])),
      row("bases", chips(me.bases)), row("discard 2", chips(me.discards[1])),
      row("tokens", supply), row("finisher", me.finisher ? chip(me.finisher) : view.beat > 0 && note("spent")),
    ),
  );
}

function space(view, number) {
  const figure = (seat, shape, name) =>
    keyed(`${seat} ${shape} ${number}`, el(`.piece.${shape}.seat${seat}`, icon(shape), el("span.name", name)));
  return el(".space", el("span.number", number),
    view.fighters.map((me, seat) => me.marker?.space === number && figure(seat, "flag", me.marker.name)),
    view.fighters.map((me, seat) => me.space === number && figure(seat, "fighter", me.fighter)),
  );
}

const game = {
  measure: "Life",
  score: (view, seat) => view.fighters[seat]?.life ?? FULL_LIFE,
  draw(view) {
    const track = el(".track.felt", [1, 2, 3, 4, 5, 6, 7].map((number) => space(view, number)));
    if (!view.fighters.length) return [side(far, note("is choosing a fighter")), track, side(near, note("is choosing a fighter"))];
    return [fighter(view, far), track, fighter(view, near)];
  },
};
