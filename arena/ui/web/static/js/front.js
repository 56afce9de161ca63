// The front page: what can be started, and what can be continued.

import { attempt } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { course } from "./course.js";
import { button, capital, dialog, h } from "./dom.js";
import { rulebook } from "./rules.js";
import { setUp } from "./setup.js";
import { themeButton } from "./theme.js";

export const addressOf = (id) => `#${new URLSearchParams({ game: id })}`;

const RUN = {
  id: "campaign",
  title: "A new run",
  rules: "any",
  blurb: "One hero, seven stops, an arch-villain at the end",
};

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
            h("span.overline", {}, `${systemOf(card.rules)?.title ?? "Any"} rules`),
            h("span.title", {}, card.title),
            h("span.blurb", {}, capital(card.blurb)),
          ),
        ),
      ),
    );
  const courses = h(
    "div.courses",
    {},
    front.systems.map((system) => course(system, start)),
  );
  const heading = h("h1", { tabindex: -1 }, "Villain Arena");
  const element = h(
    "div.front",
    {},
    h(
      "header",
      {},
      h(
        "div.tools",
        {},
        button(".plain", () => dialog("Rules", rulebook()), "Rules"),
        themeButton(),
      ),
      h("img", { src: "crown.svg", alt: "", width: 64, height: 48 }),
      heading,
      h(
        "p",
        {},
        "Type what your hero does, in your own words. Dice decide how it goes, and the villains fight back.",
      ),
    ),
    h(
      "main",
      {},
      doors(front, start),
      section("Fights", "One scene, and one problem to solve in it. Each can be played by any of four tabletop games' rules.", cards("fight", front.fights)),
      section("Adventures", "An evening's story, with fights in it.", cards("adventure", front.adventures)),
      section(
        "The campaign",
        "A road with forks, a hero who grows, and villains who remember.",
        campaign(front, start),
      ),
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
  const fight = door("fight", first.id, "Fight now", first.title);
  const learn = front.lesson && door("lesson", front.lesson[0], "Learn to play", front.lesson[1]);
  return h(
    "nav.doors",
    { "aria-label": "Start here" },
    front.continue &&
      h("a.door", { href: addressOf(front.continue.id) }, face("Continue", front.continue.title)),
    front.lesson?.[0] === "first" ? [learn, fight] : [fight, learn], // the first door is the bright one
    button(".door", () => setUp("campaign", RUN, front, start), face("Campaign", RUN.blurb)),
  );
}

function campaign(front, start) {
  const showRecord = () =>
    dialog("Your record", h("div.aside", { tabindex: 0 }, drawBlocks(front.campaign.record)));
  const card = (onclick, title, blurb) =>
    h(
      "li",
      { "data-system": "any" },
      button(".card", onclick, h("span.title", {}, title), h("span.blurb", {}, blurb)),
    );
  return h(
    "ul.cards",
    {},
    card(() => setUp("campaign", RUN, front, start), RUN.title, RUN.blurb),
    card(showRecord, "Your record", "Past heroes, and the villains that they met"),
  );
}

function saves(front, refresh) {
  const confirmDeleting = (save) => {
    const remove = async () => (await attempt("delete", { game: save.id })) && refresh();
    dialog(
      "Delete this save?",
      h("p", {}, `${save.title}. It cannot be brought back.`),
      button(".main", remove, "Delete"),
    );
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
