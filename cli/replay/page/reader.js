// Cards in full, with their words explained: in a dialog when chosen, and beside a wide board.
const termList = (terms) =>
  el(
    "dl.terms",
    terms.map(([word, meaning]) => el("", el("dt", word), " ", el("dd", meaning))),
  );

const termsOf = (face) => face.terms.map((at) => match.terms[at]);

function fullCard(face, count = 1) {
  const about = [
    face.type,
    face.colour ?? face.army ?? face.fighter ?? face.verse,
    count > 1 && `${count} copies`,
  ];
  const parts = cardParts(face.name, face, { tags: present(about).map(tag) });
  return painted(printed(face).colour, el(".card.full", parts));
}

// `states` are the tags that the card bears on the board, such as "exhausted".
function inFull(face, states = []) {
  const bears = ([word]) =>
    states.some((each) => each.toLowerCase().startsWith(word.toLowerCase()));
  const terms = new Set([...match.terms.filter(bears), ...termsOf(face)]);
  const beside = el("", states.length > 0 && el("p.tags", states.map(tag)), termList([...terms]));
  return el(".in-full", fullCard(face), beside);
}

function shownBy(node) {
  const states = [...node.querySelectorAll(".tag")].map((each) => each.textContent);
  return facesCalled(node.dataset.card, node.dataset.type).map((face) => inFull(face, states));
}

function openReader(title, ...contents) {
  pause();
  byId("reader-title").textContent = title;
  byId("reading").replaceChildren(...present(contents));
  byId("reader").showModal();
  byId("reading").scrollTop = 0;
}

function readPile(title, names) {
  const cards = [...counted(names)].map(([name, count]) => fullCard(faceOf(name), count));
  const terms = new Set(names.flatMap((name) => termsOf(faceOf(name))));
  openReader(title, el(".spread", cards), termList([...terms]));
}

// The card that the story named last, unless another is pointed at.
function spotlight(frame, pointedAt) {
  const named = frames.findLast((each) => each.index <= frame.index && cardsIn(each).length);
  const latest = named && inFull(faceOf(cardsIn(named)[0]));
  const hint = el(".in-full", el(".card.full.back"), note("Point at any card to read it here."));
  byId("spotlight").replaceChildren((pointedAt && shownBy(pointedAt)[0]) ?? latest ?? hint);
}

const glossary = match.terms.slice(0, match.glossary_size);
byId("glossary").append(termList(glossary.sort(([a], [b]) => a.localeCompare(b, "en"))));
byId("glossary").hidden = !glossary.length;
byId("reader").addEventListener("click", ({ target }) => {
  if (target === byId("reader") || target.closest("#close")) byId("reader").close();
});
