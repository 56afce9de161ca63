// The line that the player types, with the game's reading of it underneath.

import { prose } from "./blocks.js";
import { h, paced } from "./dom.js";

const PREVIEW_REST = 80; // milliseconds between previews, unless the server asks for more
const CUES = {
  move: "What do you do?",
  dice: "What did your dice show?",
};
const IDLE = "Your own words will do. The reading and the odds show here as you type.";

export class Prompt {
  #history = [];
  #recalled = 0;
  #draftKey = "";
  #task = h("p.task");
  #preview;
  #actions = h("span.actions");
  #reading = h("p", { id: "reading", role: "status" });
  #box = h("textarea", {
    rows: 1,
    "aria-label": "What you do",
    "aria-describedby": "reading",
    autocomplete: "off",
    autocapitalize: "off",
    enterkeyhint: "send",
    oninput: () => this.#changed(),
    onkeydown: (event) => this.#key(event),
  });

  /** `read(text)` resolves to a preview, or to nothing. `light(aims)` shows on the map what it points at. */
  constructor({ send, read, light }) {
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.text.trim()) send(this.text);
    };
    this.element = h(
      "form.prompt",
      { onsubmit },
      this.#task,
      h("div.line", {}, this.#box, this.#actions, h("button.main", {}, "Go")),
      this.#reading,
    );
    this.#preview = paced(async () => {
      const preview = this.text.trim() ? await read(this.text) : null;
      const shown = this.text.trim() ? preview : null;
      this.#showReading(shown?.text);
      light(shown?.aims ?? []);
      return preview?.rest;
    }, PREVIEW_REST);
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    this.#box.value = text;
    this.#changed();
  }

  /** Follow the game to its next prompt. An unsent line outlasts a reload. */
  follow({ id, prompt, task, verdict }) {
    const offer = (words) => {
      this.text = words;
      this.focus();
    };
    this.#task.replaceChildren(...prose(prompt?.kind === "move" ? task : "", { offer }).filter(Boolean));
    this.element.hidden = !prompt;
    this.#box.placeholder = verdict ? "The fight is over" : CUES[prompt?.kind] ?? "Your answer";
    const left = prompt?.midturn ? prompt.actions : 0;
    this.#actions.textContent = left ? `${left} action${left > 1 ? "s" : ""} left` : "";
    this.#draftKey = `draft ${id}`;
    this.text ||= sessionStorage.getItem(this.#draftKey) ?? "";
    this.#changed();
  }

  /** This line has been played. Whatever was typed after it stays. */
  played(line) {
    this.#recalled = this.#history.push(line);
    if (this.text.startsWith(line)) this.text = this.text.slice(line.length);
  }

  insert(words) {
    const box = this.#box;
    const gap = /\S$/.test(box.value.slice(0, box.selectionStart)) ? " " : "";
    box.setRangeText(`${gap}${words} `, box.selectionStart, box.selectionEnd, "end");
    this.#changed();
    this.focus();
  }

  focus() {
    this.#box.focus();
  }

  #changed() {
    sessionStorage.setItem(this.#draftKey, this.text);
    this.#box.style.height = "auto";
    if (this.text) this.#box.style.height = `${this.#box.scrollHeight}px`;
    if (!this.text) this.#showReading();
    this.#preview();
  }

  #key(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      this.element.requestSubmit();
    } else if (step && (!this.text || this.text === this.#history[this.#recalled])) {
      event.preventDefault();
      const from = this.text ? this.#recalled : this.#history.length;
      this.#recalled = Math.max(0, Math.min(this.#history.length, from + step));
      this.text = this.#history[this.#recalled] ?? "";
    }
  }

  #showReading(text) {
    if (text === this.#reading.textContent) return;
    const parts = text?.split(/(\d+%)/).map((part, at) => (at % 2 ? h("b.chance", {}, part) : part));
    this.#reading.replaceChildren(
      h(text ? "span" : "span.idle", { "aria-hidden": !text && "true" }, text ? parts : IDLE),
    );
  }
}
