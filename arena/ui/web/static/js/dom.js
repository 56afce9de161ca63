// The only way that anything gets on to the page. A string becomes a text node, and never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** `h("p.story", {id: "x"}, "text")`. A child that is false, null or empty is left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return fill(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const button = (selector, onclick, ...children) =>
  h(`button${selector}`, { type: "button", onclick }, children);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Show a message until it is dismissed or replaced. With no text, clear it. */
export function notify(text) {
  const holder = document.getElementById("notice");
  if (text && text === holder.querySelector("p")?.textContent) return; // or a screen reader says it again
  const shown =
    text &&
    h(
      "div.notice",
      {},
      h("p", {}, text),
      button(".plain", () => notify(), "Dismiss"),
    );
  holder.replaceChildren(shown || "");
}

/** A modal dialog, which leaves the page when it is closed. */
export function dialog(title, ...children) {
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h(
      "div.top",
      {},
      h("h2", {}, title),
      button(".plain", () => element.close(), "Close"),
    ),
    children,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/** Calls `run` at once if it is idle, and otherwise once more when it has finished and rested.
 * It rests for `rest` milliseconds, or for as many as `run` resolves to if that is longer. */
export function paced(run, rest) {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await pause(Math.max(rest, (await run()) ?? 0));
    }
    busy = false;
  };
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
