// The rulebook. Each rule says whose it is.

import { attempt } from "./api.js";
import { dialog, h, paced } from "./dom.js";

const standing = (rule) => h("span.standing", { "data-kind": rule.kind }, rule.standing);
const paragraphs = (rule) => rule.paragraphs.map((text) => h("p", {}, text));

/** A search box over one system's rules, or over all of them. */
export function rulebook(system = null) {
  const list = h("div");
  const count = h("p.unseen", { role: "status" });
  const search = async () => {
    const words = box.value.trim();
    const { rules } = (await attempt("rules", { words, system })) ?? { rules: [] };
    const entry = (rule, at) => [
      !words && rule.book !== rules[at - 1]?.book && h("h3", {}, rule.book),
      h(
        "details.rule",
        { open: Boolean(words) && at === 0 },
        h(
          "summary",
          {},
          rule.title,
          " ",
          words && !system && h("span.blurb", {}, `${rule.book} `),
          standing(rule),
        ),
        paragraphs(rule),
      ),
    ];
    list.replaceChildren(
      h("div", {}, rules.length ? rules.map(entry) : h("p.blurb", {}, "No rule matches that.")),
    );
    count.textContent = `${rules.length} rules`;
  };
  const box = h("input", {
    type: "search",
    "aria-label": "Search the rules",
    placeholder: "Search, as in “how does cover work”",
    oninput: paced(search, 200),
  });
  search();
  return h("div.rulebook", {}, box, count, list);
}

export async function showRule(id) {
  const rule = (await attempt("rules", { words: id }))?.rules[0];
  if (rule)
    dialog(
      rule.title,
      h("div.rule", {}, h("p.blurb", {}, `${rule.book} `, standing(rule)), paragraphs(rule)),
    );
}
