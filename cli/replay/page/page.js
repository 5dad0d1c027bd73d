// The controls: stepping, playing, and keeping the address at the moment that is shown.
const SLIDE_MS = 420;
const ADDRESS_MS = 350; // Safari allows 100 changes of address in 30 seconds
let now = frames[0];
let playTimer = null;
let addressTimer = null;

const moveChart = newChart(seek);
const speed = () => Number(byId("speed").value);

function show(frame, { duration = 0, resized = false } = {}) {
  now = frame;
  tellStory(frame);
  drawBoard(frame, duration);
  moveChart(frame, resized);
  spotlight(frame);
  byId("slider").value = frame.index;
  byId("slider").setAttribute("aria-valuetext", `${turnName(frame.turn)}, step ${frame.step}`);
  byId("turn").value = turnStarts[frame.turn];
  byId("place").textContent = `Step ${frame.step} of ${lastFrame.step}`;
}

function writeAddress() {
  if (addressTimer || location.hash === now.link) return;
  try {
    history.replaceState(null, "", now.link);
  } catch {
    return; // a preview in a sandbox has no address to change
  }
  addressTimer = setTimeout(() => {
    addressTimer = null;
    writeAddress();
  }, ADDRESS_MS);
}

function go(index) {
  const frame = frames[Math.min(Math.max(index, 0), lastFrame.index)];
  if (frame === now) return;
  const isNext = Math.abs(frame.index - now.index) === 1;
  show(frame, { duration: isNext ? SLIDE_MS / Math.max(1, speed() / 1.5) : 0 });
  byId("spoken").textContent = frame.text;
  writeAddress();
}

function seek(index) {
  pause();
  go(index);
}

function showPlaying() {
  byId("play").replaceChildren(icon(playTimer ? "pause" : "play"));
  byId("play").setAttribute("aria-label", playTimer ? "Pause" : "Play");
}

function pause() {
  clearTimeout(playTimer);
  playTimer = null;
  showPlaying();
}

// Each line stays for about as long as it takes to read.
function waitForNext() {
  clearTimeout(playTimer);
  const weight = { quiet: 0.5, heading: 0.8, loud: 1.3, foul: 2 }[weightOf(now)] ?? 1;
  playTimer = setTimeout(playOn, (weight * (700 + 18 * Math.min(now.text.length, 120))) / speed());
}

function playOn() {
  go(now === lastFrame ? 0 : now.index + 1);
  if (now === lastFrame) return pause();
  waitForNext();
  showPlaying();
}

function changeSpeed(by) {
  const list = byId("speed");
  list.selectedIndex = Math.min(Math.max(list.selectedIndex + by, 0), list.length - 1);
  if (playTimer) waitForNext();
}

function swapSides() {
  turnTable();
  drawBoard(now, SLIDE_MS);
}

function share() {
  const address = new URL(now.link, location).href;
  const field = having({ readonly: true, "aria-label": "Link", value: address }, el("input"));
  const ending = `Whoever has a copy of this page can add ${now.link} to its address.`;
  const status = having({ role: "status" }, el("p"));
  openReader("Link to this moment", field, status, note(ending));
  field.focus();
  field.select();
  navigator.clipboard?.writeText(address).then(
    () => status.append("Copied."),
    () => status.append("Copy it from here."),
  );
}

const BUTTONS = {
  first: [["Home"], () => seek(0)],
  earlier: [["[", "PageUp"], () => seek(turnStarts.findLast((start) => start < now.index) ?? 0)],
  back: [["ArrowLeft"], () => seek(now.index - 1)],
  play: [[" ", "k"], () => (playTimer ? pause() : playOn())],
  forward: [["ArrowRight"], () => seek(now.index + 1)],
  later: [["]", "PageDown"], () => seek(turnStarts[now.turn + 1] ?? lastFrame.index)],
  last: [["End"], () => seek(lastFrame.index)],
  flip: [["f", "F"], swapSides],
  share: [[], share],
};
const KEYS = [
  ...Object.values(BUTTONS),
  [["-"], () => changeSpeed(-1)],
  [["+", "="], () => changeSpeed(1)],
];

for (const [id, [, act]] of Object.entries(BUTTONS)) {
  byId(id).append(icon(id));
  byId(id).addEventListener("click", act);
}
byId("close").append(icon("close"));
byId("turn").append(...turnStarts.map((start, turn) => new Option(turnName(turn), start)));
byId("slider").max = lastFrame.index;
for (const id of ["turn", "slider"]) {
  byId(id).addEventListener("input", () => seek(Number(byId(id).value)));
}
byId("speed").addEventListener("input", () => changeSpeed(0));
// Or the card could be drawn anew between the press and the release.
byId("board").addEventListener("pointerdown", ({ target }) => target.closest("button") && pause());
byId("stamp").addEventListener("click", (event) => {
  event.preventDefault(); // which would take the moment out of the address
  byId("verdict").focus();
});

document.addEventListener("keydown", (event) => {
  const presses = [" ", "Enter"].includes(event.key) && event.target.matches(".mention");
  const act = presses
    ? () => event.target.click()
    : KEYS.find(([keys]) => keys.includes(event.key))?.[1];
  // Some keyboards need Alt or AltGr for a bracket. With any other key, they are the browser's.
  const isBrowsers =
    event.metaKey || (!"[]".includes(event.key) && (event.altKey || event.ctrlKey));
  const isControls = event.key === " " && event.target.matches("button, select, summary");
  if (!act || isBrowsers || isControls || byId("reader").open) return;
  event.preventDefault();
  act();
});

document.addEventListener("click", (event) => {
  const [chosen, line] = ["[data-card]", "[data-frame]"].map((each) => event.target.closest(each));
  if (chosen) {
    openReader(chosen.dataset.card, shownBy(chosen));
  } else if (line && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    seek(Number(line.dataset.frame));
  }
});

// The card stays until the story moves on, so that the pointer can go and scroll it.
for (const kind of ["pointermove", "focusin"]) {
  let last = null;
  document.addEventListener(kind, ({ target }) => {
    const pointedAt = target.closest?.("[data-card]");
    if (pointedAt && pointedAt !== last) spotlight(now, pointedAt);
    last = pointedAt;
  });
}

const linked = () => frames.find((frame) => frame.link === location.hash);
addEventListener("hashchange", () => linked() && seek(linked().index));
addEventListener("resize", () => show(now, { resized: true }));

showPlaying();
// With no turns to step through, as in a muster, the end is what there is to see.
show(linked() ?? (lastFrame.turn ? frames[turnStarts[match.turn]] : lastFrame), { resized: true });
