// Both scores over the whole match. The lines differ in their dashes and their marks too.
function scoreChart(scores, go) {
  const [width, height, left, right, top, bottom] = [360, 170, 28, 12, 12, 24];
  const last = Math.max(scores.length - 1, 1);
  const most = scores.reduce((high, pair) => Math.max(high, ...pair), 1);
  const least = scores.reduce((low, pair) => Math.min(low, ...pair), 0);
  const x = (step) => left + ((width - left - right) * step) / last;
  const y = (score) => top + ((height - top - bottom) * (most - score)) / (most - least);

  const levels = [...new Set([0, Math.round(most / 2), most])].map((level) => [
    svg("path", { class: "level", d: `M${left} ${y(level)}H${width - right}` }),
    svg("text", { x: left - 7, y: y(level) + 4, "text-anchor": "end" }, level),
  ]);
  const every = Math.ceil(starts.length / 8);
  const turns = starts.map((step, place) => place > 0 && place % every === 0 &&
    svg("text", { x: x(step), y: height - 6, "text-anchor": "middle" }, match.steps[step][0]));
  const lines = [0, 1].map((seat) => {
    const path = scores.map((pair, step) => `H${x(step).toFixed(1)}V${y(pair[seat]).toFixed(1)}`);
    return svg("path", { class: `line seat${seat}`, d: `M${left} ${y(scores[0][seat])}${path.join("")}` });
  });
  const cursor = svg("path", { class: "cursor", d: `M0 ${top - 6}V${height - bottom + 4}` });
  const marks = [
    svg("circle", { class: "mark seat0", r: 5.5 }),
    svg("path", { class: "mark seat1", d: "M0-6 6 0 0 6-6 0z" }),
  ];
  const ends = [0, 1].map((seat) => `${match.names[seat]} ends on ${scores.at(-1)[seat]}`);
  const plot = svg(
    "svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${game.measure}: ${ends.join(", ")}` },
    levels, turns, cursor, lines, marks,
  );
  plot.addEventListener("click", (event) => {
    const box = plot.getBoundingClientRect();
    const across = ((event.clientX - box.left) * width) / box.width;
    go(Math.round((last * (across - left)) / (width - left - right)));
  });

  const word = match.steps.at(-1)[1].match(/^(\w+) \d/)?.[1].toLowerCase();
  const key = el(".key");
  byId("chart").append(el("h2", game.measure, word && `, by ${word}`), plot, key);
  return (step) => {
    cursor.setAttribute("transform", `translate(${x(step)})`);
    marks.forEach((mark, seat) => mark.setAttribute("transform", `translate(${x(step)} ${y(scores[step][seat])})`));
    key.replaceChildren(...[0, 1].map((seat) =>
      el(`span.seat${seat}`, el("i.sample"), player(seat), " ", el("b", scores[step][seat]))));
  };
}
