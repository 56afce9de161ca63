// The blocks of a reply as elements. `hands` says what a click does: `offer`, `send` or `download`.

import { roll } from "./dice.js";
import { button, h } from "./dom.js";
import { road } from "./road.js";

const LABELLED = /^(\s*)([A-Z][\w' ]{1,22}): (.+)$/s;

/** The game quotes in backticks what can be typed, and a click puts that in the line. */
export function prose(text, hands) {
  const typeable = (part) => {
    const [before, words, after] = part.split("`"); // punctuation stays on the button's row
    return h(
      "span.quoted",
      {},
      before,
      button(".typeable", () => hands.offer(words), words),
      after,
    );
  };
  return text.split(/(\(?`[^`]+`[).,:;]*)/).map((part, at) => (at % 2 ? typeable(part) : part));
}

function info({ text }, hands) {
  const [, , label, rest] = LABELLED.exec(text) ?? [];
  const words = label ? [h("b", {}, `${label}: `), prose(rest, hands)] : prose(text.trim(), hands);
  return h(text.startsWith(" ") ? "p.info.item" : "p.info", {}, words);
}

function question({ text, options = [], closing }, hands) {
  const option = ({ typed, label }) => {
    const [, title, rest] = /^(?:([^:]{1,60}): )?(.*)$/s.exec(label.replaceAll("`", ""));
    const words = h("span", {}, title && [h("b", {}, title), ": "], rest);
    const key = typed !== label && h("span.key", {}, typed);
    return Object.assign(
      button(".option", () => hands.send(typed), key, words),
      { value: typed },
    );
  };
  return h(
    "div.question",
    {},
    h("p", {}, prose(text, hands)),
    options.length && h("fieldset.options", { "aria-label": "Answers" }, options.map(option)),
    closing && h("p.closing", {}, prose(closing, hands)),
  );
}

function chart({ bars, text }) {
  const tallest = Math.max(...bars.map(([, , chance]) => chance));
  const row = ([label, percent, chance]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td", {}, percent),
      h("td", {}, h("span.bar", { "--share": chance / tallest })),
    );
  return h("table.chart", {}, h("caption", {}, text), h("tbody", {}, bars.map(row)));
}

function glossary({ entries }, hands) {
  const entry = ([term, meaning]) =>
    h(
      "div",
      {},
      h(
        "dt",
        {},
        button(".typeable", () => hands.offer(term.replace(/ [[A-Z].*| \S+\|.*/, " ")), term),
      ),
      h("dd", {}, meaning),
    );
  return h("dl.glossary", {}, entries.map(entry));
}

function sheet({ text, rows }) {
  const entry = ([name, score]) => h(score ? "li.score" : "li", {}, name, score && [" ", h("b", {}, score)]);
  const row = ([label, entries]) => [h("dt", {}, label), h("dd", {}, h("ul", {}, entries.map(entry)))];
  return h("div.sheet", {}, h("p", {}, text), h("dl", {}, rows.map(row)));
}

const KINDS = {
  heading: ({ text }) => h("h2", {}, text),
  round: ({ text, rows }, hands) =>
    h(
      "div.round",
      {},
      h("h2", {}, text),
      h(
        "div.rows",
        {},
        rows.map((row) => info({ text: row }, hands)),
      ),
    ),
  story: ({ text }) => h("p.story", {}, text),
  typed: ({ text }) => h("p.typed", {}, h("span.unseen", {}, "You typed: "), text),
  sums: (block) => (block.rolls ? roll(block) : h("p.sums", {}, block.text)),
  transcript: (_, hands) => h("p.info", {}, button(".link", hands.download, "Download the transcript")),
  info,
  question,
  chart,
  glossary,
  sheet,
  road,
};

const plain = ({ kind, text }, hands) => h(`p.${kind}`, {}, prose(text.trim(), hands));

export const drawBlocks = (blocks, hands) =>
  blocks.map((block) => (KINDS[block.kind] ?? plain)(block, hands));
