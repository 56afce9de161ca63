// The screen of a game in play. It sends lines, and hands each reply to the parts that draw it.

import { attempt, call, Offline } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { button, h, notify, pause } from "./dom.js";
import { addressOf } from "./front.js";
import { BoardMap } from "./map.js";
import { Panels } from "./panels.js";
import { Prompt } from "./prompt.js";
import { Story } from "./story.js";
import { themeButton } from "./theme.js";

const RETRY = 1500; // milliseconds
const TOUCH = matchMedia("(pointer: coarse)"); // where a focused box raises a keyboard over the story
const RECONNECTING =
  "The connection has dropped. Your line will be sent when it is back, and played only once.";
const MOVED_ON = "This game has moved on elsewhere, so that line was not played. Here is where it stands.";

const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class GameScreen {
  #game;
  #start;
  #sending = false;
  #queued = false;
  #left = new AbortController();
  #otherTabs = new BroadcastChannel("arena");
  #hands = {
    send: (line) => this.#send(line),
    offer: (words) => this.#offer(words),
    start: (choices) => this.#start(choices),
    download: () => this.#download(),
  };
  #story = new Story(this.#hands);
  #map = new BoardMap((name) => this.#pick(name));
  #panels = new Panels(this.#map, this.#hands);
  #prompt = new Prompt({
    send: this.#hands.send,
    read: (text) => this.#read(text),
    light: (aims) => this.#map.light(aims),
  });
  #title = h("div.titles");
  #verdict = h("div.verdict");
  #ending = h("nav.ending", { "aria-label": "What next" });

  constructor(game, start) {
    this.#game = game;
    this.#start = start;
    this.element = h(
      "div.game",
      {},
      h(
        "header",
        {},
        h(
          "a.home",
          { href: "#", title: "Front page" },
          h("img", { src: "crown.svg", alt: "Front page", width: 32, height: 24 }),
        ),
        this.#title,
        h("div.tools", {}, button(".plain.transcript", this.#hands.download, "Transcript"), themeButton()),
      ),
      h(
        "main",
        {},
        this.#story.element,
        h("div.foot", {}, this.#verdict, this.#prompt.element, this.#ending),
        this.#panels.tabs,
        this.#panels.element,
      ),
    );
  }

  enter() {
    this.#follow(this.#game);
    // A reload may have come between a line and its reply.
    const { game, version, text } = JSON.parse(sessionStorage.unanswered ?? "{}");
    if (game === this.#game.id && version !== this.#game.version) this.#prompt.played(text);
    delete sessionStorage.unanswered;
    const catchUp = () => document.hidden || this.#catchUp();
    const { signal } = this.#left;
    for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, catchUp, { signal });
    this.#otherTabs.onmessage = ({ data }) => data === this.#game.id && catchUp();
    if (!TOUCH.matches) this.#prompt.focus();
  }

  leave() {
    this.#left.abort();
    this.#otherTabs.close();
  }

  /** A whole game has `earlier`. Any other reply holds only what is new. */
  #follow(game) {
    if (this.#left.signal.aborted) return;
    this.#game = game;
    history.replaceState(null, "", addressOf(game.id));
    document.title = `${game.title} · Villain Arena`;
    document.body.dataset.system = game.system;
    this.#drawTitle(game);
    this.#map.draw(game.board, drawBlocks(game.travels, this.#hands), game.verdict);
    this.#panels.follow(game);
    this.#prompt.follow(game);
    this.#drawVerdict(game);
    this.#drawEnding(game);
    if (game.earlier) this.#story.replace(game);
    else this.#story.add(game);
  }

  #drawTitle({ title, rules, kind, stage }) {
    const [at, of] = stage ?? [];
    const beads = Array.from({ length: of }, (_, before) => h(before < at ? "i.pip" : "i.pip.lost"));
    const progress =
      stage &&
      h(
        "span.stage",
        {},
        ` · ${kind === "lesson" ? "step" : "stop"} ${at} of ${of}`,
        h("span.gauge", {}, beads),
      );
    this.#title.replaceChildren(h("h1", {}, title), h("p", {}, h("span.system", {}, rules), progress));
  }

  #drawVerdict({ verdict }) {
    this.#verdict.hidden = !verdict;
    this.#verdict.replaceChildren(
      h("strong", {}, verdict),
      button(".main", () => this.#send("rematch"), "Fight again"),
      h("a", { href: "#" }, "Choose another"),
    );
  }

  #drawEnding({ prompt, sequels }) {
    this.#ending.hidden = Boolean(prompt);
    const next = sequels
      .slice(0, 1)
      .map(([name, label]) => button(".main", () => this.#start({ kind: "lesson", name }), `Next: ${label}`));
    this.#ending.replaceChildren(...next, h("a", { href: "#" }, "Back to the front page"));
    if (!prompt) this.#ending.firstChild.focus();
  }

  /** Every attempt carries the same key and version, so the server plays the line once at most. */
  async #send(text) {
    if (this.#sending) {
      this.#queued = text !== this.#sending && text === this.#prompt.text;
      return;
    }
    this.#sending = text;
    this.element.setAttribute("aria-busy", "true");
    const line = { game: this.#game.id, version: this.#game.version, key: newKey(), text };
    sessionStorage.unanswered = JSON.stringify(line);
    for (let tries = 0; !this.#left.signal.aborted; tries++) {
      try {
        this.#hear(await call("play", line), text, tries > 0);
        break;
      } catch (error) {
        notify(error instanceof Offline ? RECONNECTING : error.message);
        if (!(error instanceof Offline)) break;
        await pause(RETRY);
      }
    }
    if (this.#left.signal.aborted) return;
    delete sessionStorage.unanswered;
    this.element.removeAttribute("aria-busy");
    const more = this.#queued && !this.#prompt.text.startsWith(text);
    this.#sending = this.#queued = false;
    if (more) this.#prompt.element.requestSubmit();
  }

  #hear(reply, text, resent) {
    if (this.#left.signal.aborted) return;
    const played = !reply.stale || (resent && reply.last === text.trim());
    notify(played ? "" : MOVED_ON);
    if (played) this.#prompt.played(text);
    this.#panels.show("story");
    this.#follow(reply);
    this.#otherTabs.postMessage(reply.id);
    if (!TOUCH.matches) this.#prompt.focus();
  }

  /** Another tab or a terminal may have gone on with the game. */
  async #catchUp() {
    const { id, version } = this.#game;
    if (this.#sending) return;
    const game = await call("open", { game: id, version }).catch(() => null);
    if (game && !game.same && !this.#sending && version === this.#game.version) this.#follow(game);
  }

  #read(text) {
    return call("preview", { game: this.#game.id, text }).catch((error) => ({
      text: error.message,
      aims: [],
    }));
  }

  #offer(words) {
    this.#prompt.text = words;
    this.#prompt.focus();
  }

  /** A name goes into a line that has been begun. Otherwise it is examined, if that costs nothing. */
  async #pick(name) {
    const look = `look at ${name}`;
    const idle = !this.#prompt.text.trim() && this.#game.prompt?.kind === "move";
    if (idle && (await this.#read(look)).free) this.#send(look);
    else this.#prompt.insert(name);
  }

  async #download() {
    const answer = await attempt("transcript", { game: this.#game.id });
    if (!answer) return;
    const href = URL.createObjectURL(new Blob([answer.markdown], { type: "text/markdown" }));
    h("a", { href, download: `${this.#game.id.split(".")[0]}-transcript.md` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
