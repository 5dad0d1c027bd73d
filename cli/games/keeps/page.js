const KEEP_HEALTH = 15;

function called(view, id) {
  for (const own of view.sides) {
    const keep = own.keeps.find((each) => each.id === id);
    const army = own.armies.find((each) => each.id === id);
    if (keep || army) return keep ? `Keep ${keep.lane}` : army.name;
  }
  return view.pending.find((each) => each.id === id)?.name ?? "a card that has gone";
}

function army(view, each) {
  const tags = [
    view.attacks.map((attack) => [
      attack.army === each.id && alarm(`attacks ${called(view, attack.target)}`),
      attack.blocker === each.id && alarm(`blocks ${called(view, attack.army)}`),
    ]),
    each.damage > 0 && alarm(`${each.damage} damage`),
    each.exhausted && tag("exhausted"),
    each.barkskin > 0 && tag(`barkskin ${each.barkskin}`),
    [...each.keywords, ...each.equipment].map(tag),
  ];
  const look = each.exhausted ? "tired" : "";
  return card(each.name, { key: each.id, figure: `${each.attack}/${each.health}`, tags, look });
}

function keep(each) {
  const fallen = each.state === "destroyed";
  const state = each.state === "active" ? null : tag(each.state);
  return keyed(each.id, el(`.keep.${fallen ? "fallen" : ""}`,
    icon(fallen ? "ruin" : "keep"), el("b.health", each.health),
    el(".items", each.name && chip(each.name), state), meter(each.health, KEEP_HEALTH),
  ));
}

function lanes(view, seat) {
  const own = view.sides[seat];
  return el(`.lanes.seat${seat}.${seat === far ? "far" : ""}`, own.keeps.map((each) =>
    el(".lane", own.armies.filter((one) => one.lane === each.lane).map((one) => army(view, one)), keep(each)),
  ));
}

function court(view, seat) {
  const own = view.sides[seat];
  const mana = Object.entries(own.mana).filter(([, amount]) => amount).map(([colour, amount]) => {
    const node = el("span.chip", el("b", amount), ` ${colour}`);
    node.dataset.colour = colour;
    return node;
  });
  const title = [view.turn > 0 && view.active === seat && tag("to play"), el(".stats", stat(seat, "deck", own.deck))];
  return side(seat, title,
    el(".pair", hand(view, seat), row("mana", mana)),
    el(".piles", pile(seat, "resources", own.resources), pile(seat, "in the graveyard", own.graveyard)),
  );
}

const game = {
  measure: "Health of all three Keeps",
  score: (view, seat) => view.sides[seat].keeps.reduce((sum, each) => sum + each.health, 0),
  draw(view) {
    const pending = view.pending.map((each) => el(`.seat${each.seat}`, card(each.name, {
      key: `pending ${each.id}`,
      tags: [
        tag(`pending for ${match.names[each.seat]}`), each.lane && tag(`into lane ${each.lane}`),
        each.targets.map((id) => alarm(`at ${called(view, id)}`)),
      ],
    })));
    const numbers = el(".lanes.numbers", [1, 2, 3].map((lane) => el("span", `lane ${lane}`)));
    const field = el(".felt", lanes(view, far), numbers, phase(view, pending), lanes(view, near));
    return [court(view, far), field, court(view, near)];
  },
};
