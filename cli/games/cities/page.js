const LIVES = 5;
const ARMY_COLOURS = new Map([
  ["Empire", "red"],
  ["Ilráhe", "orange"],
  ["Nord", "blue"],
  ["Dark Horde", "purple"],
  ["Goblin-Clans", "brown"],
  ["Elven Realm", "green"],
  ["Independent", "grey"],
]);
const TYPE_ICONS = {
  unit: "sword",
  token: "sword",
  structure: "keep",
  environment: "hills",
  event: "flag",
  modification: "shield",
};
// The rules tell of these before they do them.
const TOLD_FIRST = / (recruits|builds|plays|creates) .* at |moves to|carries away| fights |flees/;

const filled = (city) => Object.entries(city.slots).filter(([, slot]) => slot);

// The view, with each square that the line names as the next line finds it.
function caughtUp(view, frame) {
  const next = frames[frame.index + 1]?.view;
  if (!next || !TOLD_FIRST.test(frame.told) || frames[frame.index + 1].step !== frame.step)
    return view;
  const squares = frame.told.match(/\b[a-e][1-8]\b/g) ?? [];
  const sides = view.sides.map((city, seat) => {
    const later = squares.map((square) => [square, next.sides[seat].slots[square]]);
    const named = frame.words.includes(seat);
    return named ? { ...city, slots: { ...city.slots, ...Object.fromEntries(later) } } : city;
  });
  return { ...view, sides };
}

// The key that an arrow can point at, and its name.
function target(view, id) {
  for (const [seat, city] of view.sides.entries()) {
    for (const [square, slot] of filled(city)) {
      const cards = [...slot.cards, ...slot.corpses].flatMap((each) => [
        each,
        ...each.modifications,
      ]);
      const found = cards.find((each) => each.id === id);
      if (found || slot.id === id)
        return [`${seat} ${square}`, `${found?.name ?? "the group"} at ${square}`];
    }
  }
  return ["", "a card that has gone"];
}

function standing(each, seat, square) {
  const onGrid = square[0] !== "e";
  const isStructure = faceOf(each.name).type === "structure";
  const node = card(each.name, {
    key: each.id,
    from: handKeys(seat, each.name),
    figure: onGrid ? `${each.attack}/${each.defense}` : isStructure && each.defense,
    look: each.occupied ? "tired" : "",
    tags: [
      el("span.at", square),
      each.occupied && el("span.tag.minor", "occupied"),
      each.new && !each.occupied && onGrid && square[1] > 2 && tag("new"),
      each.owner !== seat && tag(`${match.names[each.owner]}'s`),
    ],
  });
  return wearing(
    node,
    each.modifications.map(({ name }) => name),
  );
}

function corpse(each, square) {
  const tags = [el("span.at", square), el("span.tag.minor", "corpse")];
  const node = card(each.name, { key: each.id, figure: false, tags, text: "", look: "dead" });
  return wearing(
    node,
    each.modifications.map(({ name }) => name),
  );
}

function squareOf(view, seat, square) {
  const held = view.sides[seat].slots[square];
  const isActive = seat === view.active;
  const fights = view.attack?.[isActive ? "attacker" : "defender"] === square;
  const tags = [
    fights && unseen(isActive ? "attacking" : "defending"),
    held?.cards.length > 1 && tag(`group ${held.attack}/${held.defense}`),
    held?.lowered > 0 && alarm(`defense -${held.lowered}`),
  ];
  const node = el(
    `.slot.${fights ? "fights" : ""}.${held ? "" : "vacant"}`,
    !held && el("span.square", square),
    held?.cards.map((each) => standing(each, seat, square)),
    held?.corpses.map((each) => corpse(each, square)),
    el(".tags", tags),
  );
  const aims = fights && isActive ? [`${1 - seat} ${view.attack.defender ?? "score"}`] : [];
  // An arrow needs the key, and it is the cards that are ringed when they change.
  having({ "data-place": `${seat} ${square}`, "aria-hidden": !held }, node);
  return keyed(`${seat} ${square}`, node, { aims });
}

function grid(view, seat) {
  const zone = (name, squares) =>
    el(
      `.zone.${name}`,
      el("span.edge", name === "environment" ? "env." : name),
      el(
        ".slots",
        squares.map((square) => squareOf(view, seat, square)),
      ),
    );
  const rows = (numbers) =>
    (seat === far ? numbers : numbers.reverse()).flatMap((n) => [..."abcd"].map((c) => c + n));
  const land = filled(view.sides[seat])
    .map(([square]) => square)
    .filter((square) => square[0] === "e")
    .sort();
  const zones = [
    zone("environment", land),
    zone("defense", rows([1, 2])),
    zone("offense", rows([3, 4])),
  ];
  const node = el(`.grid.seat${seat}`, seat === far ? zones : zones.reverse());
  return having({ role: "group", "aria-label": `${match.names[seat]}'s city` }, node);
}

function city(view, seat) {
  const own = view.sides[seat];
  const hearts = Array.from({ length: Math.max(LIVES, own.lives) }, (_, at) =>
    el(at < own.lives ? "span" : "span.lost", icon("heart")),
  );
  const lives = el("span.lives", hearts, unseen(`${own.lives} lives`));
  const title = [
    own.army && painted(ARMY_COLOURS.get(own.army) ?? own.army, el("span.chip.army", own.army)),
    view.turn > 0 && view.active === seat && tag("to play"),
    el(
      ".treasury",
      ["gold", "blood", "defense"].map((name) => stat(seat, name, own[name])),
      keyed(`${seat} score`, lives, { value: own.lives }),
    ),
  ];
  const piles = [
    pile(seat, "graveyard", own.graveyard),
    pile(seat, "banished", own.banished),
    own.lowered > 0 && alarm(`defense -${own.lowered}`),
  ];
  return side(seat, title, holdings(view, seat, piles));
}

function announcedCard(view, each, at) {
  const targets = each.targets.map((id) => target(view, id));
  return card(each.name, {
    key: `announced ${each.name} ${at}`,
    from: handKeys(each.seat, each.name),
    aims: targets.map(([key]) => key),
    text: pickedText(each),
    tags: [
      pickedX(each) && alarm(pickedX(each)),
      tag(`by ${match.names[each.seat]}`),
      targets.map(([, name]) => unseen(`at ${name}`)),
    ],
  });
}

const game = {
  measure: "Lives",
  score: (view, seat) => view.sides[seat].lives,
  loud: /loses a life|(is|both are) killed(?<!neither is killed)/,
  quiet: / draws 1\.| gains 1 (gold|blood)\.|is sealed/,
  print(face) {
    const [, price, figure, text] = face.text.match(/^(?:Costs ([^.]*)\. ?)?(?:(\d+\/\d+) )?(.*)/);
    const cost = [...(price ?? "").matchAll(/(\d+|X) (gold|blood)/g)].map(([, amount, kind]) =>
      painted(kind === "gold" ? "yellow" : "red", el("span.pip", amount + kind[0])),
    );
    const colour = ARMY_COLOURS.get(face.army) ?? face.army;
    const sentence = text.replace(/^./u, (first) => first.toUpperCase());
    return { cost, figure, text: sentence, colour, icon: TYPE_ICONS[face.type] ?? "spark" };
  },
  draw(told, frame) {
    const view = caughtUp(told, frame);
    const announced = view.announced.map((each, at) => announcedCard(view, each, at));
    const field = el(".felt", grid(view, far), phase(view, announced), grid(view, near));
    return [city(view, far), field, city(view, near)];
  },
};
