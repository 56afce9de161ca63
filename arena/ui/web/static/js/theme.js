// Light or dark follows the device, until the player chooses.

import { h } from "./dom.js";

const root = document.documentElement;
const isDark = () =>
  root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

export function restoreTheme() {
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
}

export function themeButton() {
  const toggle = () => {
    root.dataset.theme = localStorage.theme = isDark() ? "light" : "dark";
  };
  const label = "Switch between light and dark";
  return h("button.theme", { type: "button", onclick: toggle, "aria-label": label, title: label });
}
