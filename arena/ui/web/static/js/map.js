// The map: zones, who and what is in each, an arrow for each intent, and the previewed move lit up.

import { arrow, way } from "./arrows.js";
import { button, capital, h, svg } from "./dom.js";
import { floorplan, touch } from "./floorplan.js";

const MOST_PIPS = 8;

const bare = (name) => name.replace(/^the /i, "");
const inLine = (name) => name.replace(/^The /, "the ");
const HATCHING = "Hatched ground is about to be hit. ";
const CLICKING = "Dots and bars are health, or a crowd's numbers. An arrow is what someone means to do next. Click anyone or anything for a closer look.";

const tag = (name, meaning) => [h("span.unseen", {}, ", "), h("span.tag", { title: meaning || null }, name)];

/** Of the word in a name that its author took for an id, or else of the last. */
function initial({ id, name }) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  return [...(words.includes(id) ? id : words.at(-1))][0].toUpperCase();
}

function gauge({ left, full, mob, frail, text }) {
  if (frail && !mob) return h("span.gauge", {}, h("span.unseen", {}, ", "), text);
  const drawn =
    full <= MOST_PIPS || (mob && full <= 2 * MOST_PIPS)
      ? Array.from({ length: full }, (_, at) => h(at < left ? "i.pip" : "i.pip.lost"))
      : [h("span.bar", { "--share": Math.max(0, left) / full }), `${left}/${full}`];
  return [h("span.gauge", { "aria-hidden": "true", title: text }, drawn), h("span.unseen", {}, `, ${text}`)];
}

export class BoardMap {
  #pick;
  #board;
  #aims = [];
  #cells;
  #drawn; // by kind, the element of each id
  #ways = svg("svg", { class: "ways", "aria-hidden": "true" });
  #arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  #ground = h("div.ground");
  element = h("div.map");

  /** `pick(name)` is called when someone or something is clicked. */
  constructor(pick) {
    this.#pick = pick;
    new ResizeObserver(() => this.#board && this.#drawLines()).observe(this.#ground);
  }

  /** `travels` says where the hero has been, between fights, and `verdict` how a fight has ended. */
  draw(board, travels, verdict) {
    this.#board = board;
    this.#aims = [];
    this.#drawn = { cast: new Map(), props: new Map(), zones: new Map() };
    const propsIn = (zone) => board.props.filter((prop) => prop.zones.includes(zone.id));
    const here = board.zones.find((zone) => zone.id === board.cast[0].zone);
    const zones = board.fighting ? board.zones : [{ ...here, zones: [] }];
    this.#cells = floorplan(zones, (zone) => propsIn(zone).length + (zone === zones[0] ? 3 : 0));
    for (const column of [0, 1])
      this.#ground.style.setProperty(`--width-${column}`, `${this.#width(column)}fr`);
    const unseen = board.cast.filter((member) => !member.zone && !member.out);
    const beyond = board.zones.filter((zone) => zone !== here);
    this.#ground.replaceChildren(
      this.#ways,
      ...zones.map((zone) => this.#zone(zone, propsIn(zone))),
      this.#arrows,
    );
    this.element.replaceChildren(
      h(
        "div",
        {},
        h("h2", {}, verdict || (board.fighting ? board.heading : "Where you are")),
        this.#ground,
        unseen.length &&
          h(
            "div.elsewhere",
            {},
            h("h3", {}, "Out of sight"),
            unseen.map((each) => this.#figure(each)),
          ),
        board.fighting ? this.#notes() : beyond.length && this.#beyond(beyond),
        travels.length && h("div.aside", {}, travels),
      ),
    );
    this.#drawLines();
  }

  /** Show what the line being typed points at. */
  light(aims) {
    this.#aims = aims;
    if (this.#board) this.#drawLines();
  }

  /** A column of the map widens for a crowd. */
  #width(column) {
    const inColumn = [...this.#cells].filter(([, cell]) => cell.span === 1 && cell.column === column);
    const crowds = inColumn.map(([id]) => this.#board.cast.filter(({ zone }) => zone === id).length);
    return Math.min(3.5, Math.max(2, ...crowds));
  }

  #zone(zone, props) {
    const cell = this.#cells.get(zone.id);
    const far = this.#board.zones.filter(
      ({ id }) => zone.zones.includes(id) && !touch(cell, this.#cells.get(id)),
    );
    const all = this.#board.zones.filter(({ id }) => zone.zones.includes(id));
    const names = (zones) => zones.map(({ name }) => name).join(", ");
    const title = this.#named("zones", zone, ".place", capital(bare(zone.name)));
    return h(
      "div.zone",
      {
        role: "group",
        "aria-label": zone.name,
        "--row": cell.row + 1,
        "--column": cell.column + 1,
        "--span": cell.span,
      },
      h(
        "div.label",
        {},
        title,
        this.#tags(zone.conditions),
        far.length && h("span.far", { "aria-hidden": "true" }, `→ ${names(far)}`),
      ),
      all.length && h("p.unseen", {}, `It leads to ${names(all)}.`),
      h(
        "div.figures",
        {},
        this.#board.cast.filter((each) => each.zone === zone.id).map((each) => this.#figure(each)),
      ),
      props.length &&
        h(
          "div.props",
          {},
          props.map((prop) =>
            this.#named("props", prop, ".prop", bare(prop.name), this.#tags(prop.conditions)),
          ),
        ),
    );
  }

  #tags(ids) {
    return ids.map((id) => tag(...(this.#board.conditions[id] ?? [id])));
  }

  #named(kind, { id, name }, selector, ...children) {
    const element = button(selector, () => this.#pick(inLine(name)), children);
    element.dataset.id = id;
    this.#drawn[kind].set(id, element);
    return element;
  }

  #figure(member) {
    const { name, side, health, conditions } = member;
    const yours = member === this.#board.cast[0];
    const out = member.out || (yours && this.#board.lost); // some rules restore the beaten at once
    const element = this.#named(
      "cast",
      yours ? { ...member, name: "myself" } : member,
      `.token.${side}${yours ? ".you" : ""}${out ? ".out" : ""}`,
      h(
        "span.medal",
        { "aria-hidden": "true" },
        out ? "×" : health?.mob ? `×${health.left}` : initial(member),
      ),
      h("span.name", {}, capital(bare(name))),
      h("span.unseen", {}, `, ${yours ? "you" : side}`),
      health && !out && gauge(health),
      h("span.tags", {}, out ? tag(member.out ? member.notes[0] : "beaten") : this.#tags(conditions)),
    );
    return this.#singlesOut(element, member.id);
  }

  /** While this element is pointed at or focused, only one fighter's arrows stand out. */
  #singlesOut(element, id) {
    const single = (on) => () => {
      for (const each of this.#arrows.querySelectorAll(".intent"))
        each.classList.toggle("faint", on && each.dataset.by !== id);
    };
    for (const [event, on] of Object.entries({
      mouseenter: true,
      focus: true,
      mouseleave: false,
      blur: false,
    }))
      element.addEventListener(event, single(on));
    return element;
  }

  #notes() {
    const note = ({ id, name, side, notes }) =>
      this.#singlesOut(h(`li.${side}`, {}, h("b", {}, name), ": ", notes.join(", ")), id);
    const noted = this.#board.cast.filter(({ out, notes }) => !out && notes.length);
    return [
      h("ul.intents", {}, noted.map(note)),
      this.#board.aims.map((aim) => h("p.aim", {}, aim)),
      h("p.legend", { "aria-hidden": "true" }, h("span.hatching", {}, HATCHING), CLICKING),
    ];
  }

  #beyond(zones) {
    const listed = zones.map((zone) => this.#named("zones", zone, ".prop", capital(bare(zone.name))));
    return h("div.elsewhere", {}, h("h3", {}, "Ways on"), listed);
  }

  /** What a deed's arrows point at: its targets, or failing that its place, or failing that its prop. */
  #marks({ targets, prop, place }) {
    const { cast, props, zones } = this.#drawn;
    const people = targets.map((id) => cast.get(id)?.firstChild).filter(Boolean);
    return people.length ? people : [zones.get(place) ?? props.get(prop)].filter(Boolean);
  }

  #drawLines() {
    const { cast, props, zones } = this.#drawn;
    const origin = this.#ground.getBoundingClientRect();
    const ground = (id) => zones.get(id)?.closest(".zone");
    const ways = this.#board.zones.flatMap(({ id, zones: neighbours }) =>
      neighbours
        .filter(
          (other) =>
            id < other && ground(id) && ground(other) && touch(this.#cells.get(id), this.#cells.get(other)),
        )
        .map((other) => way(ground(id), ground(other), origin)),
    );
    const arrows = (member, aim, rank, kind) => {
      const from = cast.get(member.id)?.firstChild;
      const marks = this.#marks(aim).filter((mark) => from && mark !== from);
      return marks.map((mark) => arrow(from, mark, origin, rank, { class: kind, "data-by": member.id }));
    };
    const intending = this.#board.cast.filter(({ intent }) => intent);
    this.#ways.replaceChildren(...ways);
    this.#arrows.replaceChildren(
      ...intending.flatMap((member, at) => arrows(member, member.intent, at, `intent ${member.side}`)),
      ...this.#aims.flatMap((aim) => arrows(this.#board.cast[0], aim, 2, "previewed")),
    );
    this.#arrows.classList.toggle("previewing", this.#aims.length > 0);

    const lit = this.#aims.flatMap(({ targets, prop, place }) => [
      ...targets.map((id) => cast.get(id)),
      props.get(prop),
      ground(place) ?? zones.get(place),
    ]);
    const menaced = intending.flatMap(({ intent }) => [
      props.get(intent.prop),
      !intent.targets.length && intent.act !== "move" && ground(intent.place),
    ]);
    for (const each of this.element.querySelectorAll(".token, .prop, .zone")) {
      each.classList.toggle("lit", lit.includes(each));
      each.classList.toggle("menaced", menaced.includes(each));
    }
  }
}
