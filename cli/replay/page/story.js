// The whole story, a line for each frame. Only the current line is in the order of the Tab key.
const cardNames = (() => {
  const names = [...new Set(match.cards.map((face) => face.name))];
  const literal = (name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const any = names.sort((a, b) => b.length - a.length).map(literal);
  return new RegExp(`(?<![\\p{L}\\d])(${any.join("|") || "(?!)"})(?![\\p{L}\\d])`, "u");
})();

const namesCards = (frame) => ["event", "foul"].includes(frame.kind);
const cardsIn = (frame) =>
  namesCards(frame) ? frame.told.split(cardNames).filter((_, at) => at % 2) : [];

function weightOf(frame) {
  if (frame.kind !== "event") return frame.kind;
  if (game.loud?.test(frame.told)) return "loud";
  return game.quiet?.test(frame.told) ? "quiet" : "event";
}

function storyLine(frame) {
  // A real button would not wrap with the words around it.
  const mention = (name) => {
    const node = having(
      { "data-card": name, role: "button", tabindex: -1 },
      el("span.mention", name),
    );
    return painted(printed(faceOf(name)).colour, node);
  };
  const words = frame.words.map((word) => {
    if (typeof word === "number") return player(word);
    if (!namesCards(frame)) return word;
    return word.split(cardNames).map((part, at) => (at % 2 ? mention(part) : part));
  });
  const about = { href: frame.link, tabindex: -1, "aria-label": `Go to step ${frame.step}` };
  const line = el(`li.${weightOf(frame)}`, having(about, el("a.step", frame.step)), el("p", words));
  line.dataset.frame = frame.index;
  return line;
}

const storyLines = frames.map(storyLine);
for (const line of storyLines) byId("lines").append(line);

function tellStory(frame) {
  const [list, line] = [byId("lines"), storyLines[frame.index]];
  const old = list.querySelector(".now");
  const hadFocus = old !== line && old?.contains(document.activeElement);
  for (const each of present([old, line])) {
    const isNow = each === line;
    each.classList.toggle("now", isNow);
    each.setAttribute("aria-current", isNow);
    for (const control of each.querySelectorAll("[tabindex]")) control.tabIndex = isNow ? 0 : -1;
  }
  for (const [at, each] of storyLines.entries()) each.classList.toggle("later", at > frame.index);
  if (hadFocus) line.querySelector("a").focus({ preventScroll: true });
  // The panel grows to hold a long line, and shows what led up to a short one.
  byId("story").style.minHeight = `${line.offsetHeight + 6}px`;
  const spare = list.clientHeight - line.offsetHeight;
  const above = line.offsetTop - list.scrollTop;
  if (spare < 120) list.scrollTop = line.offsetTop - spare + 2;
  else if (above < 0 || above > spare * 0.8) list.scrollTop = line.offsetTop - spare * 0.8;
}
