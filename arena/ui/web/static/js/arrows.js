// The lines on the map, between elements that the browser has already laid out.

import { svg } from "./dom.js";

const HEAD = 9;

function box(element, origin) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left - origin.left + width / 2, y: top - origin.top + height / 2, width, height };
}

/** The point on the edge of a box, or of the circle in a square one, that faces `other`; or else its `foot`. */
function edge({ x, y, width, height, foot }, other, gap) {
  if (foot) return { x: x + Math.sign(other.x - x) * 8, y: y + height / 2 + gap };
  const [dx, dy] = [other.x - x, other.y - y];
  const length = Math.hypot(dx, dy) || 1;
  const round = Math.abs(width - height) < 0.1;
  const reach = round ? width / 2 / length : Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
  const share = Math.min(1, reach + gap / length);
  return { x: x + dx * share, y: y + dy * share };
}

/** An arrow arches over a row of figures, and otherwise bows a little. `rank` keeps several apart. */
export function arrow(fromElement, toElement, origin, rank, attributes) {
  let [a, b] = [box(fromElement, origin), box(toElement, origin)];
  // Under a figure stands its name, which an arrow to or from below must not cross.
  const withName = (element) => {
    const token = element.closest(".token");
    return token ? { ...box(token, origin), foot: true } : box(element, origin);
  };
  const steep = Math.abs(b.y - a.y) > Math.max(20, Math.abs(b.x - a.x) / 2);
  if (steep && a.y < b.y) a = withName(fromElement);
  else if (steep) b = withName(toElement);
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const bow = (dx < 0 ? -1 : 1) * (0.12 + 0.04 * (rank % 3));
  const bend =
    Math.abs(dy) < 20
      ? { x: a.x + dx / 2, y: a.y - 36 - Math.min(Math.abs(dx), 320) * 0.16 - (rank % 3) * 5 }
      : { x: a.x + dx / 2 + dy * bow, y: a.y + dy / 2 - dx * bow };
  const [start, tip] = [edge(a, bend, 2), edge(b, bend, 3)];
  const angle = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const back = (turn, by) => `${tip.x - by * Math.cos(angle + turn)} ${tip.y - by * Math.sin(angle + turn)}`;
  return svg(
    "g",
    attributes,
    svg("path", { class: "shaft", d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${back(0, HEAD / 2)}` }),
    svg("path", { class: "head", d: `M${tip.x} ${tip.y}L${back(0.48, HEAD + 1)}L${back(-0.48, HEAD + 1)}z` }),
  );
}

/** The way between two zones that touch. */
export function way(oneElement, otherElement, origin) {
  const [a, b] = [box(oneElement, origin), box(otherElement, origin)];
  const beside = Math.abs(a.x - b.x) > (a.width + b.width) / 2;
  const x = (a.width < b.width ? a : b).x;
  return svg("path", { class: "way", d: beside ? `M${a.x} ${a.y}H${b.x}` : `M${x} ${a.y}V${b.y}` });
}
