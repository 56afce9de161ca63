// The story column. A screen reader is read each reply as it is added.

import { drawBlocks } from "./blocks.js";
import { button, h } from "./dom.js";

export class Story {
  #hands;
  #log = h("div.log");
  #more = button(
    ".more",
    () => this.#scroller.scrollBy({ top: this.#scroller.clientHeight * 0.8 }),
    "More ↓",
  );
  #scroller = h(
    "div.scroller",
    { tabindex: 0, role: "region", "aria-label": "The story", onscroll: () => this.#markMore() },
    this.#log,
  );
  element = h("div.column", {}, this.#scroller, this.#more);

  constructor(hands) {
    this.#hands = hands;
    new ResizeObserver(() => this.#markMore()).observe(this.#scroller);
    const unfolded = ({ target }) => {
      if (target.open && target.matches(".roll")) target.scrollIntoView({ block: "nearest" });
      this.#markMore();
    };
    this.#scroller.addEventListener("toggle", unfolded, { capture: true });
  }

  /** Start afresh. What was told before the game was last opened is folded away. */
  replace({ earlier, blocks, prompt }) {
    const folded = h(
      "details.earlier",
      {},
      h("summary", {}, "The story so far"),
      drawBlocks(earlier, this.#hands),
    );
    const log = h("div.log", { role: "log" }, earlier.length && folded, drawBlocks(blocks, this.#hands));
    this.#log.replaceWith(log);
    this.#log = log;
    const told = [...log.children];
    const last = Math.max(
      0,
      told.findLastIndex((block) => block.matches(".typed")),
    );
    this.#settle(told.slice(last), prompt, "instant");
  }

  add({ blocks, prompt }) {
    const added = drawBlocks(blocks, this.#hands);
    for (const block of added) block.classList.add("fresh");
    for (const option of this.#log.querySelectorAll(".option:enabled"))
      option.classList.toggle("chosen", blocks[0]?.kind === "typed" && option.value === blocks[0].text);
    this.#log.append(...added);
    this.#settle(added, prompt, "auto");
  }

  /** Only a question that still waits can be answered, and a reply is read from its start. */
  #settle(latest, prompt, behavior) {
    const groups = [...this.#log.querySelectorAll(".options")];
    for (const group of groups) {
      const waits = prompt && (prompt.kind !== "move" || latest.includes(group.parentElement));
      group.disabled = !(waits && group === groups.at(-1));
    }
    this.#log.querySelector(".round.current")?.classList.remove("current");
    latest.findLast((block) => block.matches(".round"))?.classList.add("current");
    const first = latest[0] === this.#log.firstChild ? null : latest[0];
    this.#scroller.scrollTo({ top: first ? first.offsetTop - 16 : 0, behavior });
    this.#markMore();
  }

  #markMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    this.#more.hidden = scrollHeight - scrollTop - clientHeight < 48;
  }
}
