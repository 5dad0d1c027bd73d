// The board at a frame, and the banner over it.
const SMALLEST_PX = 9.5;
const drawing = (frame) => el(".drawing", game.draw(frame.view, frame));

function markChanges(drawn, frame) {
  const before = keyedIn(drawing(frames[Math.max(frame.index - 1, 0)]));
  // A piece can move and keep its text, so the place that holds it counts too.
  const state = (node) => node && node.textContent + node.closest("[data-place]")?.dataset.place;
  for (const [key, node] of keyedIn(drawn)) {
    node.classList.toggle("changed", state(before.get(key)) !== state(node));
  }
}

function markFoul(drawn) {
  const offender = drawn.querySelector(`.side.seat${match.foul.seat}`);
  offender?.classList.add("fouled");
  offender?.querySelector(".name").after(alarm(`foul at step ${match.foul.step}`));
}

// `duration` is that of the pieces' movement, if they are to move.
function drawBoard(frame, duration) {
  const board = byId("board");
  const before = duration && !stillness.matches && placesNow();
  const focused = board.contains(document.activeElement) && document.activeElement.dataset;
  const drawn = drawing(frame);
  markChanges(drawn, frame);
  if (match.foul && ["foul", "end"].includes(frame.kind)) markFoul(drawn);
  const effects = having(
    { id: "effects", "aria-hidden": true },
    el("", svg("svg", { id: "arrows" })),
  );
  effects.inert = true;
  drawn.append(effects);
  drawBanner(frame);
  board.replaceChildren(drawn);
  shrinkToFit(drawn);
  if (focused) {
    const same = keyedIn(board).get(focused.key);
    (same?.matches("button:enabled") ? same : board).focus({ preventScroll: true });
  }
  const news = [".fouled", ".felt .changed", ".changed"].map((each) => drawn.querySelector(each));
  if (news.some(Boolean)) bringIntoView(news.find(Boolean));
  drawArrows();
  if (before) movePieces(before, duration);
}

// Down to the smallest type that can still be read. Beyond that, the board scrolls.
function shrinkToFit(drawn) {
  const board = byId("board");
  const least = SMALLEST_PX / Number.parseFloat(getComputedStyle(board).fontSize);
  const needed = () => board.clientHeight / drawn.offsetHeight;
  if (needed() < least / 2) return; // a long list, as in a muster
  let fit = 1;
  while (needed() < 1 && fit > least) {
    fit = Math.max(least, fit * Math.min(needed(), 0.97));
    drawn.style.setProperty("--fit", fit);
  }
}

// A crowded board scrolls by itself, without moving the page.
function bringIntoView(node) {
  const [board, box] = [byId("board"), boxOf(node)];
  const least = box.top + box.height + 8 - board.clientHeight;
  board.scrollTop = Math.min(Math.max(board.scrollTop, least), box.top - 8);
}

function bannerFor(frame) {
  if (frame.kind === "start") return ["start", "flag", "The goal", match.goal];
  if (frame.kind === "foul") {
    const { seat, step, rule } = match.foul;
    return ["bad foul", "warning", [player(seat), ` fouls at step ${step}`], `${rule}.`];
  }
  if (frame.kind !== "end") return null;
  const { verdict, winner, headline, detail } = match.ending;
  if (winner !== null) return ["won", "crown", [player(winner), ` ${headline}`], detail];
  return verdict === "damaged"
    ? ["bad", "warning", headline, detail]
    : ["", "flag", headline, detail];
}

function drawBanner(frame) {
  const [banner, shown] = [byId("banner"), bannerFor(frame)];
  banner.hidden = !shown;
  if (!shown) return;
  const [look, picture, headline, detail] = shown;
  banner.className = look;
  banner.replaceChildren(icon(picture), el("h2", headline), el("p", detail));
}
