// A line of sums with its dice, which opens into each modifier and its rule.

import { button, h, svg } from "./dom.js";
import { showRule } from "./rules.js";

// The pips of each face of a d6, on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const FUDGE = { "-1": "M7 12h10", 0: "", 1: "M7 12h10M12 7v10" };

function die(sides, { face, counts }) {
  const cube = svg("rect", { class: "body", x: 1, y: 1, width: 22, height: 22, rx: 5 });
  const pip = (at) => svg("circle", { cx: 6.7 + (at % 3) * 5.3, cy: 6.7 + Math.floor(at / 3) * 5.3, r: 2.1 });
  const drawn =
    sides === 6
      ? [cube, PIPS[face].map(pip)]
      : sides === "F"
        ? [cube, svg("path", { class: "sign", d: FUDGE[face] })]
        : [
            svg("path", { class: "body", d: "M12 .7 23.3 9.5v6L12 23.3.7 15.5v-6z" }),
            svg("text", { x: 12, y: 16.5 }, String(face)),
          ];
  return svg("svg", { class: counts ? "die" : "die idle", viewBox: "0 0 24 24", "data-face": face }, drawn);
}

function row({ figure, text, rules }) {
  return h(
    figure ? "li.term" : "li.total",
    {},
    figure && h("span.figure", {}, figure),
    h("span", {}, text, " "),
    h(
      "span.cited",
      {},
      rules.map(({ id, title }) => button(".link", () => showRule(id), title)),
    ),
  );
}

export function roll({ text, rolls, rows }) {
  const hands = rolls.map(({ by, sides, faces }) =>
    h(
      `span.hand.${by ?? "neutral"}`,
      {},
      faces.map((face) => die(sides, face)),
    ),
  );
  const [sum, ...results] = text.split(" · ");
  const result = results.pop();
  return h(
    "details.roll",
    {},
    h(
      "summary",
      {},
      h("span.dice", { "aria-hidden": "true" }, hands),
      h("span.sum", {}, [sum, ...results].join(" · "), result && [" · ", h("b", {}, result)]),
    ),
    h("ul", {}, rows.map(row)),
  );
}
