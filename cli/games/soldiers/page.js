const TYPE_ICONS = {
  soldier: "fighter",
  counter: "bolt",
  equipment: "sword",
  item: "flask",
  enhancement: "flag",
};

function inPlay(view, seat, each) {
  const bearer = view.sides[seat].front.find((soldier) => soldier && soldier.id === each.on);
  const isSoldier = "rank" in each;
  return card(each.name, {
    key: each.id,
    from: [`${seat} face down 0`, ...handKeys(seat, each.name)],
    value: each.rank,
    figure: each.rank,
    look: isSoldier ? "soldier" : "",
    tags: [
      tag(faceOf(each.name).colour),
      faceOf(each.name).type.startsWith("token") && tag("token"),
      each.supply > 0 && tag(`supply ${each.supply}`),
      bearer && alarm(`on ${bearer.name}`),
      each.marked && alarm("marked"),
    ],
  });
}

function faceDown(view, seat) {
  const [key, from] = [(at) => `${seat} face down ${at}`, [`${seat} hand`]];
  if (hasHand(seat)) {
    const tags = (name) => [faceOf(name).colour, "face down"].map(tag);
    return view.face_down.map((name, at) =>
      card(name, { key: key(at), from: handKeys(seat, name), tags: tags(name), look: "tired" }),
    );
  }
  const count = view.sides[seat].face_down;
  return Array.from({ length: count }, (_, at) => cardBack("face down", key(at), from));
}

function post(view, seat, duel, isActive) {
  const own = view.sides[seat];
  if (own.front[duel]) return el(".post", inPlay(view, seat, own.front[duel]));
  const hidden = isActive && view.phase !== "arsenal" ? faceDown(view, seat) : [];
  const empty = el("span.empty", isActive && own.bluffed ? "bluff" : unseen("no soldier"));
  return el(`.post.${isActive ? "" : "past"}`, hidden.length ? hidden : empty);
}

function line(view, seat) {
  const own = view.sides[seat];
  const duels = Math.max(1, ...view.sides.map((each) => each.front.length));
  const posts = Array.from({ length: duels }, (_, duel) =>
    post(view, seat, duel, duel === duels - 1),
  );
  const arsenal = [
    own.arsenal.map((each) => inPlay(view, seat, each)),
    view.phase === "arsenal" && faceDown(view, seat),
  ];
  const playing =
    own.playing &&
    card(own.playing, {
      key: `${seat} playing ${own.playing}`,
      from: handKeys(seat, own.playing),
      tags: alarm("played"),
    });
  const node = el(
    `.half.seat${seat}.${seat === far ? "far" : ""}`,
    el(".arsenal", el("span.label", "arsenal"), arsenal),
    el(".front", posts),
    el(".playing", playing),
  );
  return having({ role: "group", "aria-label": `${match.names[seat]}'s cards in play` }, node);
}

function camp(view, seat) {
  const own = view.sides[seat];
  const title = [
    view.turn > 0 && view.priority === seat && tag("priority"),
    score(seat, `of ${view.target} VP`, own.vp, view.target),
  ];
  const piles = [pile(seat, "survivors", own.survivors), pile(seat, "fallen", own.fallen)];
  return side(seat, title, holdings(view, seat, piles));
}

const game = {
  measure: "Victory points",
  score: (view, seat) => view.sides[seat].vp,
  loud: /wins the duel|The next duel takes all/,
  quiet: /passes\.| draws \d+\.|is sealed/,
  print(face) {
    const [, figure, text] = face.text.match(/^(?:Rank (-?\d+)\. ?)?(.*)/);
    const colour = face.colour === "tribeless" ? "grey" : face.colour;
    const [type] = face.type.replace("token ", "").split(" ");
    return { figure, text, colour, icon: TYPE_ICONS[type] };
  },
  draw(view) {
    const keywords = view.duel_keywords.map((word) => alarm(word.replaceAll("_", " ")));
    const field = el(".felt", line(view, far), phase(view, keywords), line(view, near));
    return [camp(view, far), field, camp(view, near)];
  },
};
