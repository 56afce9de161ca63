// A campaign's road: the stops behind, the one at hand, and the kinds of way ahead.

import { capital, h } from "./dom.js";

function stop({ number, state, kinds, title, outcome }) {
  const ways = kinds.map(([kind, label]) => h("span.kind", { "data-kind": kind }, label));
  return h(
    `li.${state}`,
    { "aria-current": state === "here" && "step" },
    h("span.milestone", { "aria-hidden": "true" }, String(number)),
    h("div", {}, title && h("b", {}, capital(title)), outcome && h("i", {}, outcome), ways),
  );
}

export const road = ({ text, stops }) => h("div.road", {}, h("p", {}, text), h("ol", {}, stops.map(stop)));
