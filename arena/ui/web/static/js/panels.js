// What stands beside the story: the map, or one of the pages that cost nothing to look at.

import { attempt } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { course } from "./course.js";
import { button, capital, h } from "./dom.js";
import { rulebook } from "./rules.js";

const NARROW = matchMedia("(max-width: 860px)"); // as in game.css: one thing is shown at a time

export class Panels {
  #map;
  #hands;
  #game;
  #open = "map";
  #inFront = false; // on a narrow screen, whether a panel hides the story
  tabs = h("nav.tabs", { "aria-label": "Panels" });
  element = h("aside.panel", { tabindex: 0 });

  constructor(map, hands) {
    this.#map = map;
    this.#hands = hands;
    NARROW.onchange = () => this.#markTabs();
  }

  follow(game) {
    const names = ["story", "map", ...game.panels.filter((name) => name !== "help"), "rules", "help"];
    const sameRules = this.#game?.system === game.system;
    this.#game = game;
    if (names.join() !== [...this.tabs.children].map((tab) => tab.value).join())
      this.tabs.replaceChildren(
        ...names.map((name) =>
          Object.assign(
            button("", () => this.show(name), capital(name)),
            { value: name },
          ),
        ),
      );
    if (!names.includes(this.#open)) this.#open = "map";
    if (!(this.#open === "rules" && sameRules)) this.#fill();
    this.#markTabs();
  }

  show(name) {
    this.#inFront = name !== "story";
    if (this.#inFront) {
      this.#open = name;
      this.#fill();
    }
    this.#markTabs();
  }

  #markTabs() {
    const shown = NARROW.matches && !this.#inFront ? "story" : this.#open;
    for (const tab of this.tabs.children) tab.setAttribute("aria-pressed", tab.value === shown);
    this.element.setAttribute("aria-label", capital(this.#open));
    this.tabs.parentElement.dataset.shown = shown;
  }

  async #fill() {
    const [panel, game] = [this.#open, this.#game];
    const content =
      panel === "map"
        ? this.#map.element
        : panel === "rules"
          ? rulebook(game.system)
          : await this.#aside(panel);
    if (panel === this.#open && game === this.#game && content !== this.element.firstChild)
      this.element.replaceChildren(content);
  }

  async #aside(panel) {
    const answer = await attempt("aside", { game: this.#game.id, panel });
    return h(
      "div.aside",
      {},
      answer?.course && course(answer.course, this.#hands.start),
      drawBlocks(answer?.blocks ?? [], this.#hands),
    );
  }
}
