"""A keyboard menu that stays in the flow of the text: arrows and Enter, or an option's number."""

from collections.abc import Sequence

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.styles import BaseStyle

from arena.narration.lines import harmless
from arena.ui import layout

MOVES = {"up": -1, "k": -1, "s-tab": -1, "down": 1, "j": 1, "c-i": 1}


def _wrapped(text: str, lead: str) -> str:
    rows = layout.wrap(harmless(text).replace("\n", " "), layout.screen_width() - len(lead))
    return lead + f"\n{' ' * len(lead)}".join(rows)


def pick(options: Sequence[str], style: BaseStyle) -> int | None:
    at, typed = 0, ""
    keys = KeyBindings()

    def rows() -> StyleAndTextTuples:
        listed: StyleAndTextTuples = []
        for n, option in enumerate(options):
            number = f"{'>' if n == at else ' '} {n + 1}. "
            listed += [("[SetCursorPosition]", "")] if n == at else []  # keeps it in sight in a long list
            listed.append(("class:chosen" if n == at else "", f"{_wrapped(option, number)}\n"))
        return [*listed, ("class:sums", _wrapped("Arrows or a number, then Enter; q leaves.", "  "))]

    def move(event: KeyPressEvent) -> None:
        nonlocal at, typed
        at, typed = (at + MOVES[event.key_sequence[0].key]) % len(options), ""

    def jump(event: KeyPressEvent) -> None:
        nonlocal at, typed
        typed = typed + event.data if 0 < int(typed + event.data) <= len(options) else event.data
        at = int(typed) - 1 if 0 < int(typed) <= len(options) else at

    for key in MOVES:
        keys.add(key)(move)
    for digit in "0123456789":
        keys.add(digit)(jump)
    for key in ("q", "c-c", "c-d", "escape"):
        keys.add(key)(lambda event: event.app.exit(result=None))
    for key in ("enter", "c-j"):  # an Enter typed ahead of the menu arrives as a line feed
        keys.add(key)(lambda event: event.app.exit(result=at))

    control = FormattedTextControl(rows, show_cursor=False)
    window = Window(control, wrap_lines=True, dont_extend_height=True)
    app: Application[int | None] = Application(Layout(window), style, key_bindings=keys, erase_when_done=True)
    try:
        return app.run()
    except EOFError:
        return None
