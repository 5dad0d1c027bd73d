// Both scores over the whole match. The lines differ in their dashes and their marks too.
// It is drawn in the pixels of its box, so that a click needs no scaling.
function scoreChart(go) {
  const scores = frames.map(({ view }) => [0, 1].map((seat) => game.score(view, seat)));
  const most = scores.reduce((high, pair) => Math.max(high, ...pair), 1);
  const least = scores.reduce((low, pair) => Math.min(low, ...pair), 0);
  const [left, right, top, bottom] = [26, 10, 8, 20];
  const size = { width: 1, height: 1 };
  const x = (index) => left + (size.width * index) / lastFrame.index;
  const y = (value) => top + (size.height * (most - value)) / (most - least);

  const ends = [0, 1].map((seat) => `${match.names[seat]} ends on ${scores.at(-1)[seat]}`);
  const plot = svg("svg", { role: "img", "aria-label": `${game.measure}: ${ends.join(", ")}` });
  const cursor = svg("path", { class: "cursor" });
  const marks = [
    svg("circle", { class: "mark seat0", r: 5 }),
    svg("path", { class: "mark seat1", d: "M0-6 6 0 0 6-6 0z" }),
  ];
  const key = el(".key");
  const title = el("h2", game.measure, lastFrame.turn > 0 && `, by ${turnWord.toLowerCase()}`);
  byId("chart").append(title, key, el(".plot", plot));

  function draw() {
    const box = plot.getBoundingClientRect();
    Object.assign(size, { width: box.width - left - right, height: box.height - top - bottom });
    const levels = [...new Set([0, Math.round(most / 2), most])].map((level) => [
      svg("path", { class: "level", d: `M${left} ${y(level)}h${size.width}` }),
      svg("text", { x: left - 7, y: y(level) + 4, "text-anchor": "end" }, level),
    ]);
    let labelled = -Infinity;
    const turns = turnStarts.map((start, turn) => {
      if (!turn || x(start) - labelled < 34) return null;
      labelled = x(start);
      const place = { x: labelled, y: box.height - 3, "text-anchor": "middle" };
      return svg("text", { class: "turn", ...place }, turn);
    });
    const lines = [0, 1].map((seat) => {
      const path = scores.map((pair, at) => `H${x(at).toFixed(1)}V${y(pair[seat]).toFixed(1)}`);
      const d = `M${left} ${y(scores[0][seat])}${path.join("")}`;
      return [
        svg("path", { class: `area seat${seat}`, d: `${d}V${y(least)}H${left}z` }),
        svg("path", { class: `line seat${seat}`, d }),
      ];
    });
    cursor.setAttribute("d", `M0 0V${top + size.height + 4}`);
    plot.replaceChildren(...present([levels, turns, lines, cursor, marks]));
  }

  function seek(event) {
    const label = event.target.closest(".turn");
    const across = event.clientX - plot.getBoundingClientRect().left - left;
    go(label ? turnStarts[label.textContent] : Math.round((lastFrame.index * across) / size.width));
  }
  plot.addEventListener("click", seek);
  plot.addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));

  return ({ index }, resized) => {
    key.replaceChildren(
      ...[0, 1].map((seat) => el("span", player(seat), el("b", scores[index][seat]))),
    );
    if (resized) draw();
    cursor.setAttribute("transform", `translate(${x(index)})`);
    for (const [seat, mark] of marks.entries()) {
      mark.setAttribute("transform", `translate(${x(index)} ${y(scores[index][seat])})`);
    }
  };
}

// Returns what moves it to a frame.
function newChart(go) {
  if (game.score) return scoreChart(go);
  byId("chart").hidden = !game.chart;
  return (frame) => byId("chart").replaceChildren(...present([game.chart?.(frame)]));
}
