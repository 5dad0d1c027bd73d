// Moves the pieces from where the last frame had them. See `keyed` in parts.js.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const PIECES = ".card, .chip, .token";

const keyedIn = (root) =>
  new Map([...root.querySelectorAll("[data-key]")].map((node) => [node.dataset.key, node]));

// Within the board, wherever it is scrolled to.
function boxOf(node) {
  const board = byId("board");
  const [box, outer] = [node.getBoundingClientRect(), board.getBoundingClientRect()];
  const [left, top] = [box.left - outer.left, box.top - outer.top + board.scrollTop];
  const { width, height } = box;
  return { left, top, width, height, x: left + width / 2, y: top + height / 2 };
}

// Taken before the board is drawn again.
const placesNow = () =>
  new Map(
    [...keyedIn(byId("board"))].map(([key, node]) => {
      const { fontSize } = getComputedStyle(node);
      return [key, { node, fontSize, ...boxOf(node) }];
    }),
  );

function passing(node, place, keyframes, duration) {
  for (const [name, value] of Object.entries(place)) node.style[name] = `${value}px`;
  byId("effects").append(node);
  node.animate(keyframes, { duration, easing: "ease-out" }).onfinish = () => node.remove();
}

function slide(node, from, to, duration, scale) {
  const translate = `${from.x - to.x}px ${from.y - to.y}px`;
  const keyframes = { translate: [translate, "0 0"], scale: [scale, 1], zIndex: [2, 2] };
  node.animate(keyframes, { duration, easing: "cubic-bezier(.3, .7, .3, 1)" });
}

function showChange(node, box, by, duration) {
  const label = el(`b.change.${by < 0 ? "down" : "up"}`, by > 0 ? `+${by}` : `−${-by}`);
  const rise = { translate: ["-50% -40%", "-50% -90%", "-50% -130%"], opacity: [1, 1, 0] };
  const left = node.matches(".stat, .lives") ? box.left - 24 : box.x; // clear of the figure
  passing(label, { left, top: Math.max(box.y, 30) }, rise, duration * 2.5);
  if (by < 0) node.animate({ rotate: ["0deg", "-4deg", "4deg", "-2deg", "0deg"] }, duration);
}

function fadeOut({ node, fontSize, left, top, width, height }, duration) {
  const ghost = node.cloneNode(true);
  for (const name of ["data-key", "data-card", "data-aims"]) ghost.removeAttribute(name);
  ghost.style.fontSize = fontSize;
  passing(ghost, { left, top, width, height }, { opacity: [0.9, 0], scale: [1, 0.7] }, duration);
}

function movePieces(before, duration) {
  const now = placesNow();
  const followed = new Set(now.keys());
  for (const [key, to] of now) {
    const { node } = to;
    const old = before.get(key);
    const by = node.dataset.value - old?.node.dataset.value;
    if (by) showChange(node, to, by, duration);
    if (!node.matches(PIECES)) continue;
    const origin = node.dataset.from?.split("\n").find((each) => before.has(each));
    if (old) {
      if (Math.hypot(old.x - to.x, old.y - to.y) > 2) slide(node, old, to, duration, 1);
    } else if (origin) {
      followed.add(origin);
      slide(node, before.get(origin), to, duration, 0.6);
    } else {
      node.animate({ opacity: [0, 1], scale: [0.6, 1] }, { duration, easing: "ease-out" });
    }
  }
  for (const [key, old] of before) {
    if (!followed.has(key) && old.node.matches(".card")) fadeOut(old, duration);
  }
}

// From just inside one box to just inside the other, so that it hides little of either.
function arrow(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const inside = ({ width, height }) =>
    Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy)) * length - 7;
  const [start, tip] = [inside(from), length - inside(to)];
  const neck = tip - 13;
  const tail = Math.min(start, neck - 6);
  const d = `M${tail} -1.6L${neck} -2.6V-8L${tip} 0L${neck} 8V2.6L${tail} 1.6z`;
  const turn = (Math.atan2(dy, dx) * 180) / Math.PI;
  return svg("path", { d, transform: `translate(${from.x} ${from.y}) rotate(${turn})` });
}

function drawArrows() {
  const parts = keyedIn(byId("board"));
  const arrows = [...byId("board").querySelectorAll("[data-aims]")].flatMap((node) =>
    node.dataset.aims
      .split("\n")
      .filter((key) => parts.has(key) && parts.get(key) !== node)
      .map((key) => arrow(boxOf(node), boxOf(parts.get(key)))),
  );
  byId("arrows").replaceChildren(...arrows);
}
