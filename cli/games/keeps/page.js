const KEEP_HEALTH = 15;
const MANA = {
  weapons: "red",
  power: "purple",
  lands: "green",
  faith: "white",
  knowledge: "blue",
  gold: "yellow",
  token: "grey",
};
const TYPE_ICONS = {
  army: "sword",
  token: "sword",
  tactic: "flag",
  reaction: "bolt",
  keep: "keep",
};

function pip(symbol) {
  const name = Object.keys(MANA).find((each) => each[0] === symbol.toLowerCase());
  return painted(MANA[name], el("span.pip", symbol));
}

function called(view, id) {
  for (const own of view.sides) {
    const keep = own.keeps.find((each) => each.id === id);
    const army = own.armies.find((each) => each.id === id);
    if (keep || army) return keep ? `Keep ${keep.lane}` : army.name;
  }
  return view.pending.find((each) => each.id === id)?.name ?? "a card that has gone";
}

function armyCard(view, seat, each) {
  const attack = view.attacks.find(({ army }) => army === each.id);
  const blocked = view.attacks.filter(({ blocker }) => blocker === each.id);
  const tags = [
    attack && [el("span.tag.alarm.minor", "attacks"), unseen(called(view, attack.target))],
    blocked.length > 0 && [
      el("span.tag.alarm.minor", "blocks"),
      blocked.map(({ army }) => unseen(called(view, army))),
    ],
    each.exhausted && !attack && el("span.tag.minor", "exhausted"),
    each.damage > 0 && el("span.tag.minor", `${each.damage} damage`),
    each.barkskin > 0 && tag(`barkskin ${each.barkskin}`),
    each.keywords.map(tag),
    faceOf(each.name).type === "token" && tag("token"),
  ];
  const waited = `pending ${seat} ${each.name} 0`;
  const node = card(each.name, {
    key: each.id,
    from: [waited, ...handKeys(seat, each.name)],
    value: each.health - each.damage,
    aims: attack && [attack.blocker ?? attack.target],
    figure: `${each.attack}/${Math.max(each.health - each.damage, 0)}`,
    // Its keywords are among its tags.
    text: printed(faceOf(each.name)).text.replace(/^(Subtype: [^.]*\. ?)?(\w+( \d+)?\. ?)*/, "$1"),
    tags,
    look: `${each.exhausted ? "tired" : ""}.${each.damage ? "hurt" : ""}`,
  });
  return wearing(node, each.equipment);
}

function keepTower(each) {
  const fallen = each.state === "destroyed";
  const node = el(
    `.keep.${fallen ? "fallen" : ""}`,
    icon(fallen ? "ruin" : "keep"),
    unseen(`Keep ${each.lane}, health `),
    el("b.health", each.health),
    el(".items", each.name && chip(each.name), each.state !== "active" && tag(each.state)),
    meter(each.health, KEEP_HEALTH),
  );
  return keyed(each.id, node, { value: each.health });
}

function lanes(view, seat) {
  const own = view.sides[seat];
  const lane = (each) => {
    const armies = own.armies.filter((one) => one.lane === each.lane);
    const node = el(
      ".lane",
      el(
        ".armies",
        armies.map((one) => armyCard(view, seat, one)),
      ),
      keepTower(each),
    );
    const label = `${match.names[seat]}, lane ${each.lane}`;
    return having({ role: "group", "aria-label": label, "data-lane": each.lane }, node);
  };
  return el(`.lanes.seat${seat}.${seat === far ? "far" : ""}`, own.keeps.map(lane));
}

function court(view, seat) {
  const own = view.sides[seat];
  const ready = Object.entries(own.mana).filter(([, amount]) => amount);
  const pips = ready.map(([colour, amount]) => {
    const symbols = Array.from({ length: amount }, () => pip(colour[0].toUpperCase()));
    const label = `${amount} ${colour}`;
    const about = { role: "img", "aria-label": label, title: label };
    return having(
      about,
      el("span.cost", amount > 5 ? [el("b", amount, "×"), symbols[0]] : symbols),
    );
  });
  const title = [
    view.turn > 0 && view.active === seat && tag("to play"),
    keyed(
      `${seat} mana`,
      el(".items.mana", el("span.label", ready.length ? "mana" : "no mana"), pips),
    ),
  ];
  const piles = [pile(seat, "resources", own.resources), pile(seat, "graveyard", own.graveyard)];
  return side(seat, title, holdings(view, seat, piles));
}

function pendingCards(view) {
  const keys = view.pending.map((each, at) => `pending ${each.seat} ${each.name} ${at}`);
  const keyOf = (id) => keys[view.pending.findIndex((each) => each.id === id)] ?? id;
  return view.pending.map((each, at) =>
    card(each.name, {
      key: keys[at],
      from: handKeys(each.seat, each.name),
      aims: each.targets.map(keyOf),
      text: pickedText(each),
      tags: [
        pickedX(each) && alarm(pickedX(each)),
        tag(each.lane ? `into lane ${each.lane}` : "pending"),
        unseen(`for ${match.names[each.seat]}`),
        each.targets.map((id) => unseen(`at ${called(view, id)}`)),
      ],
    }),
  );
}

const game = {
  measure: "Health of the Keeps",
  score: (view, seat) => view.sides[seat].keeps.reduce((sum, each) => sum + each.health, 0),
  loud: / dies\.|falls!|Keep in lane \d takes/,
  quiet: / draws 1\.|does not block|is sealed/,
  print(face) {
    const [, cost, figure, text] = face.text.match(/^(?:Cost (\w+)\. ?)?(?:(\d+\/\d+)\. ?)?(.*)/);
    const [colour, picture] = [MANA[face.colour.toLowerCase()], TYPE_ICONS[face.type]];
    return { cost: cost?.match(/\d+|\D/g).map(pip), figure, text, colour, icon: picture };
  },
  draw(view) {
    const field = el(".felt", lanes(view, far), phase(view, pendingCards(view)), lanes(view, near));
    return [court(view, far), field, court(view, near)];
  },
};
