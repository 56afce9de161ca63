// One system's lessons, with those that have been passed.

import { button, h } from "./dom.js";

export function course({ id, title, summary, lessons }, start) {
  const lesson = ({ id: name, title, passed }) =>
    h(
      passed ? "li.passed" : "li",
      {},
      button(
        ".plain",
        () => start({ kind: "lesson", name }),
        title,
        passed && h("span.unseen", {}, ", passed"),
      ),
    );
  const passed = lessons.filter((each) => each.passed).length;
  return h(
    "details.course",
    { "data-system": id },
    h(
      "summary",
      {},
      h("span.title", {}, title),
      h("span.blurb", {}, `${passed} of ${lessons.length} lessons passed`),
      h("span.bar", { "--share": passed / lessons.length }),
    ),
    h("p.blurb", {}, summary),
    h("ol", {}, lessons.map(lesson)),
  );
}
