// The choices before a game, which the command line takes as options.

import { button, capital, dialog, h } from "./dom.js";

export function setUp(kind, card, front, start) {
  const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
  const wide = (label, control) => h("div.wide", {}, field(label, control));
  const select = (name, options, usual = "") =>
    h(
      "select",
      { name },
      options.map(([value, label]) => h("option", { value, selected: value === usual }, label)),
    );
  const check = (name, label) => h("label.check", {}, h("input", { type: "checkbox", name }), label);
  const isRun = kind === "campaign";
  const hero = select("hero", [
    ["", isRun ? "Pick one for me" : "The one in the story"],
    ...front.heroes.map(({ id, title }) => [id, title]),
  ]);
  const aboutHero = h("p.blurb", { role: "status" });
  hero.onchange = () => aboutHero.replaceChildren(front.heroes.find(({ id }) => id === hero.value)?.blurb ?? "");
  const seed = h("input", { name: "seed", type: "number", min: 0, placeholder: "Any" });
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
      wide("Hero", hero),
      aboutHero,
      wide(
        "Rules: which tabletop game's dice and sums to use",
        select(
          "rules",
          front.systems.map(({ id, title }) => [id, title]),
          card.rules,
        ),
      ),
      wide(
        "Difficulty",
        select(
          "difficulty",
          front.difficulties.map((id) => [id, capital(id)]),
          "normal",
        ),
      ),
      h(
        "details.wide",
        {},
        h("summary", {}, "More options"),
        field("Seed: the same number gives the same dice again", seed),
        isRun && button(".link", () => (seed.value = front.campaign.daily), "Use the seed of the day"),
        isRun && field("Rank: harder roads, opened by winning", select("rank", front.campaign.ranks)),
        check("strict", "Published rules only, without our house rules"),
        check("own_dice", "I roll real dice, and type what they show"),
      ),
      begin,
    ),
  );
  opened.dataset.system = card.rules;
}
