// Stepping. A step is [turn, its name, events, changes to the view before it].
const byId = (id) => document.getElementById(id);
const lastStep = match.steps.length - 1;
const starts = [...match.steps.keys()].filter((step) => match.steps[step][0] !== match.steps[step - 1]?.[0]);
const openPiles = new Set();
let at = 0;

// Copies only what lies on the way to the change, so that the views share the rest.
function changed(old, [key, ...deeper], value) {
  if (key === undefined) return value;
  const inner = changed(old[key], deeper, value);
  return Array.isArray(old) ? Object.assign([...old], { [key]: inner }) : { ...old, [key]: inner };
}

const views = [];
for (const [, , , changes] of match.steps) {
  views.push(changes.reduce((view, [where, value]) => changed(view, where, value), views.at(-1)));
}

const turnStart = (step) => starts.findLast((start) => start <= step) ?? 0;
const keysIn = (node) => [...node.querySelectorAll("[data-key]")];

function drawBoard() {
  const board = byId("board");
  const before = el("", game.draw(views[Math.max(at - 1, 0)]));
  const texts = new Map(keysIn(before).map((node) => [node.dataset.key, node.textContent]));
  for (const node of board.querySelectorAll("details")) {
    openPiles[node.open ? "add" : "delete"](node.dataset.pile);
  }
  board.replaceChildren(...present([game.draw(views[at])]));
  for (const node of board.querySelectorAll("details")) node.open = openPiles.has(node.dataset.pile);
  for (const node of keysIn(board)) {
    node.classList.toggle("changed", texts.get(node.dataset.key) !== node.textContent);
  }
}

function tellStory() {
  const list = byId("events");
  const from = turnStart(turnStart(at) - 1);
  const items = match.steps.slice(from, at + 1).flatMap(([, , events], step) =>
    events.map(([text, isHeading]) => el(`li.${from + step === at ? "now" : ""}.${isHeading ? "heading" : ""}`, text)));
  const verdict = byId("verdict").querySelector("p").textContent;
  if (at === lastStep && items.at(-1)?.textContent !== verdict) items.push(el("li.now", verdict));
  list.replaceChildren(...items);
  const first = list.querySelector(".now");
  list.scrollTop = Math.min(list.scrollHeight, first ? first.offsetTop : Infinity);
}

function drawChart() {
  if (game.score) return scoreChart(views.map((view) => [0, 1].map((seat) => game.score(view, seat))), go);
  byId("chart").hidden = !game.chart;
  return (step) => byId("chart").replaceChildren(...present([game.chart?.(views[step])]));
}

const moveChart = drawChart();

function go(step) {
  at = Math.min(Math.max(step, 0), lastStep);
  drawBoard();
  tellStory();
  moveChart(at);
  byId("slider").value = at;
  byId("turn").value = turnStart(at);
  byId("place").textContent = `${at + 1} of ${lastStep + 1}`;
  byId("reading").hidden = true;
}

const MOVES = {
  first: [["Home"], () => 0],
  earlier: [["[", "PageUp"], () => turnStart(at - 1)],
  back: [["ArrowLeft"], () => at - 1],
  forward: [["ArrowRight"], () => at + 1],
  later: [["]", "PageDown"], () => starts.find((start) => start > at) ?? lastStep],
  last: [["End"], () => lastStep],
};

for (const [id, [, target]] of Object.entries(MOVES)) {
  byId(id).append(icon(id));
  byId(id).addEventListener("click", () => go(target()));
}
byId("turn").append(...starts.map((step) => new Option(match.steps[step][1], step)));
byId("slider").max = lastStep;
for (const id of ["turn", "slider"]) byId(id).addEventListener("input", () => go(Number(byId(id).value)));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("reading").hidden = true;
  const move = Object.values(MOVES).find(([keys]) => keys.includes(event.key));
  // Some keyboards need Alt or AltGr for a bracket. With any other key, they are the browser's.
  const isOurs = event.key.length === 1 ? !event.metaKey : !(event.altKey || event.ctrlKey || event.metaKey);
  if (move && isOurs) {
    event.preventDefault();
    go(move[1]());
  }
});

document.addEventListener("click", (event) => {
  const name = event.target.closest("[data-card]")?.dataset.card;
  const face = faces.get(name);
  byId("reading").hidden = !face;
  if (face) {
    const about = [face.type, face.colour, face.army, face.fighter].filter(Boolean).map(tag);
    byId("reading").replaceChildren(el(".banner", el("b", name), about), el("p", face.text));
  }
});

// With no turns to step through, as in a muster, the end is what there is to see.
go(starts.length > 1 ? match.steps.findIndex(([turn]) => turn >= match.turn) : lastStep);
