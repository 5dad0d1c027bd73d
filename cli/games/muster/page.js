function roster(seat, deck) {
  const title = [
    deck.name && el("bdi", deck.name),
    el(".stats",
      stat(seat, "main", deck.main.length), stat(seat, "reinforcements", deck.reinforcements.length),
      stat(seat, "Deck Power", deck.shown_power)),
  ];
  const member = (name, look) => {
    const face = faces.get(name);
    return card(name, { figure: face?.power, look, tags: [face?.type, face?.role].filter(Boolean).map(tag) });
  };
  return side(seat, title, Object.entries(deck.groups).map(([group, names]) =>
    el(".group", el("h3", group), el(".members", names.map((name) => member(name, group.endsWith("(stays home)") ? "tired" : "")))),
  ));
}

const isOpen = () => match.decks.length > 0 && at === match.steps.length - 1;

const game = {
  draw(view) {
    const sealed = (seat) => side(seat, [], el(".felt", back(hasHand(seat) && view.sealed ? `sealed: ${view.sealed}` : "not yet opened")));
    const decks = [0, 1].map((seat) => (isOpen() ? roster(seat, match.decks[seat]) : sealed(seat)));
    return [el(".felt", note(match.options)), el(".rosters", decks)];
  },
  chart() {
    const most = Math.max(1, ...match.decks.map((deck) => deck.power));
    const bars = match.decks.map((deck, seat) => {
      const bar = el("i.bar");
      bar.style.width = `${(100 * deck.power) / most}%`;
      return el(`.seat${seat}`, el(".banner", player(seat), el(".stats", el("b", deck.shown_power))), bar);
    });
    return [el("h2", "Deck Power"), isOpen() ? bars : note("Known once both decks are opened.")];
  },
};
