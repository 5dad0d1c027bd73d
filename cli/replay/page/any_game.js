// For a game with no drawing of its own: its view, as nested lists.
function listed(value) {
  if (value === null || typeof value !== "object") return String(value ?? "none");
  return Object.entries(value).map(([name, each]) => row(name.replaceAll("_", " "), listed(each)));
}

const game = { draw: (view) => el(".side", listed(view)) };
