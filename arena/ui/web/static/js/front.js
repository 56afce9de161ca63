// The front page: what can be started, and what can be continued.

import { attempt } from "./api.js";
import { course } from "./course.js";
import { button, capital, dialog, h } from "./dom.js";
import { rulebook } from "./rules.js";
import { themeButton } from "./theme.js";

export const addressOf = (id) => `#${new URLSearchParams({ game: id })}`;

const when = ({ written }) =>
  new Date(written * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function frontPage(front, start, refresh) {
  const systemOf = (id) => front.systems.find((system) => system.id === id);
  const cards = (kind, listed) =>
    h(
      "ul.cards",
      {},
      listed.map((card) =>
        h(
          "li",
          { "data-system": card.rules },
          button(
            ".card",
            () => setUp(kind, card, front, start),
            h("span.overline", {}, systemOf(card.rules)?.title ?? "Any rules"),
            h("span.title", {}, card.title),
            h("span.blurb", {}, capital(card.blurb)),
          ),
        ),
      ),
    );
  const courses = h("div.courses", {}, front.systems.map((system) => course(system, start)));
  const heading = h("h1", { tabindex: -1 }, "Villain Arena");
  const element = h(
    "div.front",
    {},
    h(
      "header",
      {},
      h("div.tools", {}, button(".plain", () => dialog("Rules", rulebook()), "Rules"), themeButton()),
      h("img", { src: "crown.svg", alt: "", width: 64, height: 48 }),
      heading,
      h("p", {}, "Type what your hero does, in your own words. The dice are open, and the villains fight back."),
    ),
    h(
      "main",
      {},
      doors(front, start),
      section("Fights", "One scene, and one problem to solve in it.", cards("fight", front.fights)),
      section("Adventures", "An evening's story, with fights in it.", cards("adventure", front.adventures)),
      section("Lessons", "Learn each system's real rules by playing them.", courses),
      front.saves.length && section("Saved games", "Every line is saved as you play.", saves(front, refresh)),
    ),
  );
  const enter = () => {
    document.title = "Villain Arena";
    delete document.body.dataset.system;
    heading.focus();
  };
  return { element, enter };
}

const section = (title, about, body) => h("section", {}, h("h2", {}, title), h("p.about", {}, about), body);

function doors(front, start) {
  const face = (title, about) => [h("span.title", {}, title), h("span.blurb", {}, about)];
  const door = (kind, name, ...words) => button(".door", () => start({ kind, name }), face(...words));
  const first = front.fights.find((card) => card.id === front.first);
  return h(
    "nav.doors",
    { "aria-label": "Start here" },
    front.continue && h("a.door", { href: addressOf(front.continue.id) }, face("Continue", front.continue.title)),
    door("fight", first.id, "Fight now", first.title),
    front.lesson && door("lesson", front.lesson[0], "Learn to play", front.lesson[1]),
  );
}

function saves(front, refresh) {
  const confirmDeleting = (save) => {
    const remove = async () => (await attempt("delete", { game: save.id })) && refresh();
    dialog("Delete this save?", h("p", {}, `${save.title}. It cannot be brought back.`), button(".main", remove, "Delete"));
  };
  const row = (save) =>
    h(
      "li",
      {},
      h("a", { href: addressOf(save.id) }, !save.automatic && [h("b", {}, save.id), ": "], save.title),
      h("span.blurb", {}, when(save)),
      button(".plain", () => confirmDeleting(save), "Delete", h("span.unseen", {}, ` ${save.id}`)),
    );
  return h("ul.saves", {}, front.saves.map(row));
}

/** The choices that `arena play` takes as options. */
function setUp(kind, card, front, start) {
  const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
  const select = (name, options, usual = "") =>
    h("select", { name }, options.map(([value, label]) => h("option", { value, selected: value === usual }, label)));
  const check = (name, label) => h("label.check", {}, h("input", { type: "checkbox", name }), label);
  const begin = h("button.main", { autofocus: true }, "Begin");
  const onsubmit = async (event) => {
    event.preventDefault();
    const chosen = [...new FormData(event.target)].filter(([, value]) => value);
    begin.disabled = true;
    await start({ kind, name: card.id, ...Object.fromEntries(chosen) });
    begin.disabled = false;
    opened.close();
  };
  const opened = dialog(
    card.title,
    h(
      "form.setup",
      { onsubmit },
      card.blurb && h("p.blurb", {}, capital(card.blurb)),
      field("Hero", select("hero", [["", `The ${kind}'s own`], ...front.heroes])),
      field("Rules", select("rules", front.systems.map(({ id, title }) => [id, title]), card.rules)),
      field("Difficulty", select("difficulty", front.difficulties.map((id) => [id, capital(id)]), "normal")),
      field("Seed", h("input", { name: "seed", type: "number", min: 0, placeholder: "Any" })),
      check("strict", "No house rules"),
      check("own_dice", "I roll my own dice"),
      begin,
    ),
  );
  opened.dataset.system = card.rules;
}
