// The address says what is shown: `#game=NAME` is a saved game, and anything else the front page.

import { attempt, call } from "./api.js";
import { notify } from "./dom.js";
import { frontPage } from "./front.js";
import { GameScreen } from "./game.js";
import { restoreTheme } from "./theme.js";

let screen = null;

function show(next) {
  screen?.leave?.();
  screen = next;
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.getElementById("screen").replaceChildren(next.element);
  scrollTo(0, 0);
  next.enter();
}

async function start(choices) {
  const game = await attempt("start", choices);
  if (!game) return;
  notify();
  history.pushState(null, "", "#");
  show(new GameScreen(game, start));
}

async function route() {
  const hash = location.hash;
  const name = new URLSearchParams(hash.slice(1)).get("game");
  notify();
  const game = name && (await attempt("open", { game: name }));
  const front = !game && (await call("front").catch((error) => notify(error.message)));
  if (hash !== location.hash) return;
  if (game) show(new GameScreen(game, start));
  else if (front) show(frontPage(front, start, route));
}

for (const fault of ["error", "unhandledrejection"])
  addEventListener(fault, ({ error, reason }) => {
    if (error ?? reason)
      notify(`The page hit an error (${error ?? reason}). It needs a recent browser, with cookies allowed.`);
  });
restoreTheme();
addEventListener("hashchange", route);
route();
