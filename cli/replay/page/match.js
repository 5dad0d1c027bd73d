// The match, as match_data.py wrote it. A frame is a line of the story and the view at that line.
const byId = (id) => document.getElementById(id);
const match = JSON.parse(byId("match").textContent);
let [near, far] = [match.seat, 1 - match.seat];

function turnTable() {
  [near, far] = [far, near];
}

// Copies only what lies on the way to the change, so that the views share the rest.
function changed(old, [key, ...deeper], value) {
  if (key === undefined) return value;
  const inner = changed(old[key], deeper, value);
  return Array.isArray(old) ? Object.assign([...old], { [key]: inner }) : { ...old, [key]: inner };
}

const frames = [];
const turnStarts = [];
for (const [index, [turn, step, kind, words, changes]] of match.frames.entries()) {
  const view = changes.reduce((old, change) => changed(old, ...change), frames.at(-1)?.view);
  const text = words.map((word) => (typeof word === "number" ? match.names[word] : word)).join("");
  // With no player's name in it, which could pass for anything.
  const told = words.filter((word) => typeof word === "string").join("\n");
  turnStarts[turn] ??= index;
  const link = `#t${turn}.${index - turnStarts[turn]}`;
  frames.push({ index, turn, step, kind, words, text, told, view, link });
}
const lastFrame = frames.at(-1);

const turnWord = frames[turnStarts[1]]?.told.match(/^\p{L}+/u)?.[0] ?? "Turn";
const turnName = (turn) => (turn ? `${turnWord} ${turn}` : "Set-up");
const hasHand = (seat) => match.hand && seat === match.seat;
