const RANK_ICONS = { Enlisted: "sword", Leader: "shield", Commander: "flag", Hero: "crown" };

function roster(seat, deck) {
  const member = (name, look) => card(name, { look, tags: tag(faceOf(name)?.type) });
  const groups = Object.entries(deck.groups).map(([group, names]) => {
    const look = group.endsWith("(stays home)") ? "tired" : "";
    return el(
      ".group",
      el("h3", group),
      el(
        ".members",
        names.map((name) => member(name, look)),
      ),
    );
  });
  const totals = el(
    ".items",
    stat(seat, "main", deck.main.length),
    stat(seat, "reinforcements", deck.reinforcements.length),
    stat(seat, "Deck Power", deck.shown_power),
  );
  return side(seat, el("bdi", deck.name), totals, groups);
}

const isOpen = (frame) => match.decks.length > 0 && frame.step === lastFrame.step;

const game = {
  print: (face) => ({
    text: `${face.role} with ${face.weapon}. Offense ${face.offense}, defense ${face.defense}, health ${face.health}.`,
    figure: face.power,
    colour: face.verse,
    icon: RANK_ICONS[face.type],
  }),
  draw(view, frame) {
    const sealed = (seat) => {
      const words = hasHand(seat) && view.sealed ? `sealed: ${view.sealed}` : "not yet opened";
      return side(seat, [], el(".felt", cardBack(words)));
    };
    const deck = (seat) => (isOpen(frame) ? roster(seat, match.decks[seat]) : sealed(seat));
    return [el(".felt.format", match.options), el(".rosters", [near, far].map(deck))];
  },
  chart(frame) {
    const most = Math.max(1, ...match.decks.map((deck) => deck.power));
    const bars = match.decks.map((deck, seat) => {
      const bar = el(`i.bar.seat${seat}`);
      bar.style.width = `${(100 * deck.power) / most}%`;
      return el("", el(".key", player(seat), el("b", deck.shown_power)), bar);
    });
    return [
      el("h2", "Deck Power"),
      isOpen(frame) ? bars : note("Known once both decks are opened."),
    ];
  },
};
