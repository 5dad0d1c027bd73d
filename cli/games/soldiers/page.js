function piece(each, own) {
  const face = faces.get(each.name);
  const bearer = own.front.find((soldier) => soldier && soldier.id === each.on);
  const tags = [
    face && tag("rank" in each ? face.colour : face.type),
    each.supply > 0 && tag(`${each.supply} supply`),
    bearer && tag(`on ${bearer.name}`),
    each.marked && alarm("marked"),
  ];
  if (!("rank" in each)) return card(each.name, { key: each.id, tags });
  const text = face?.text.replace(/^Rank -?\d+\.\s*/, "");
  return card(each.name, { key: each.id, figure: each.rank, text, tags, look: "soldier" });
}

function faceDown(view, seat) {
  if (hasHand(seat)) return view.face_down.map((name) => card(name, { tags: tag("face down"), look: "secret" }));
  return Array.from({ length: view.sides[seat].face_down }, () => back("face down"));
}

function post(view, seat, duel, isActive) {
  const own = view.sides[seat];
  const hidden = isActive && view.phase !== "arsenal" ? faceDown(view, seat) : [];
  const empty = el("span.card.empty", isActive && own.bluffed ? "bluffed" : "no soldier");
  return el(`.post.seat${seat}`, own.front[duel] ? piece(own.front[duel], own) : hidden.length ? hidden : empty);
}

function camp(view, seat) {
  const own = view.sides[seat];
  const title = [
    view.turn > 0 && view.priority === seat && tag("priority"),
    own.playing && alarm(`playing ${own.playing}`),
    el(".stats", stat(seat, "deck", own.deck), stat(seat, `of ${view.target} VP`, own.vp)),
  ];
  const arsenal = [own.arsenal.map((each) => piece(each, own)), view.phase === "arsenal" && faceDown(view, seat)];
  return side(seat, title, meter(own.vp, view.target), hand(view, seat),
    el(".piles", pile(seat, "survivors", own.survivors), pile(seat, "fallen", own.fallen)),
    el(".arsenal", row("arsenal", arsenal)),
  );
}

const game = {
  measure: "Victory points",
  score: (view, seat) => view.sides[seat].vp,
  draw(view) {
    const count = Math.max(1, ...view.sides.map((own) => own.front.length));
    const duels = Array.from({ length: count }, (_, duel) => {
      const isActive = duel === count - 1;
      const between = el("span.versus", isActive ? "against" : "clashed");
      return el(".duel", post(view, far, duel, isActive), between, post(view, near, duel, isActive));
    });
    const front = el(".felt", phase(view, view.duel_keywords.map(alarm)), el(".duels", duels));
    return [camp(view, far), front, camp(view, near)];
  },
};
