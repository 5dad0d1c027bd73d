const LIVES = 5;
const ZONES = { 1: "defense", 2: "defense", 3: "offense", 4: "offense" };

function called(view, id) {
  for (const city of view.sides) {
    for (const [square, slot] of filled(city)) {
      const cards = [...slot.cards, ...slot.corpses].flatMap((each) => [each, ...each.modifications]);
      const found = cards.find((each) => each.id === id);
      if (found || slot.id === id) return found ? `${found.name} at ${square}` : square;
    }
  }
  return "a card that has gone";
}

const filled = (city) => Object.entries(city.slots).filter(([, slot]) => slot);

function standing(each, seat, square) {
  const type = faces.get(each.name)?.type;
  const onGrid = square[0] !== "e";
  const figure = onGrid ? `${each.attack}/${each.defense}` : type === "structure" && each.defense;
  const tags = [
    each.occupied && tag("occupied"),
    each.new && ZONES[square[1]] === "offense" && onGrid && tag("new"),
    each.owner !== seat && tag(`${match.names[each.owner]}'s`),
    each.modifications.map((one) => tag(`+ ${one.name}`)),
  ];
  return card(each.name, { key: `${each.id} ${square}`, figure, tags, look: each.occupied ? "tired" : "" });
}

function slot(view, seat, square) {
  const held = view.sides[seat].slots[square];
  const [part, doing] = seat === view.active ? ["attacker", "attacking"] : ["defender", "defending"];
  const fights = view.attack?.[part] === square;
  const tags = held && [
    fights && alarm(doing),
    held.cards.length > 1 && tag(`group ${held.attack}/${held.defense}`),
    held.lowered > 0 && alarm(`defense -${held.lowered}`),
  ];
  return el(`.slot.${fights ? "fights" : ""}`, el(".tags", el("span.square", square), tags), held && [
    held.cards.map((each) => standing(each, seat, square)),
    held.corpses.map((each) => card(each.name, { key: `${each.id} corpse`, tags: tag("corpse"), look: "dead" })),
  ]);
}

function grid(view, seat) {
  const zone = (name, slots) => el(`.zone.${name}`, el("span.edge", name === "environment" ? "env." : name), el(".slots", slots));
  const rows = (numbers) =>
    (seat === far ? numbers : numbers.reverse()).map((n) => [..."abcd"].map((c) => slot(view, seat, c + n)));
  const land = filled(view.sides[seat]).map(([square]) => square).filter((square) => square[0] === "e").sort();
  const zones = [
    land.length > 0 && zone("environment", land.map((square) => slot(view, seat, square))),
    zone("defense", rows([1, 2])),
    zone("offense", rows([3, 4])),
  ];
  return el(`.grid.seat${seat}`, seat === far ? zones : zones.reverse());
}

function city(view, seat) {
  const own = view.sides[seat];
  const title = [
    own.army && tag(own.army),
    view.turn > 0 && view.active === seat && tag("to play"),
    own.lowered > 0 && alarm(`defense -${own.lowered}`),
    el(".stats", ["deck", "gold", "blood", "defense"].map((name) => stat(seat, name, own[name])),
      stat(seat, own.lives === 1 ? "life" : "lives", own.lives)),
  ];
  return side(seat, title, meter(own.lives, Math.max(LIVES, own.lives)), el(".pair", hand(view, seat),
    el(".piles", pile(seat, "in the graveyard", own.graveyard), pile(seat, "banished", own.banished)),
  ));
}

const game = {
  measure: "Lives",
  score: (view, seat) => view.sides[seat].lives,
  draw(view) {
    const announced = view.announced.map((each) => el(`.seat${each.seat}`, card(each.name, {
      tags: [tag(`by ${match.names[each.seat]}`), each.targets.map((id) => alarm(`at ${called(view, id)}`))],
    })));
    const field = el(".felt", grid(view, far), phase(view, announced), grid(view, near));
    return [city(view, far), field, city(view, near)];
  },
};
