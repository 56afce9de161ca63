"""The game so far, as Markdown."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from arena.narration.lines import Kind, Line, harmless
from arena.session.game import Game

MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&!$]|^[-+=]|(?<=\d)[.)](?= )")
FORMS = {Kind.HEADING: "## {}", Kind.TYPED: "> **{}**", Kind.SUMS: "*{}*", Kind.READING: "*{}*"}


def lines(game: Game) -> Iterator[Line]:
    for entry in game.log:
        if entry.typed:
            yield Line(Kind.TYPED, entry.typed)
        yield from (line for line in entry.output if isinstance(line, Line) and line.kind is not Kind.BOARD)


def markdown(game: Game) -> str:
    return "\n\n".join(FORMS.get(kind, "{}").format(_escaped(text)) for kind, text in lines(game)) + "\n"


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(harmless(text).split()))


def write(game: Game, name: str) -> None:
    """Into the current folder, or to the path given, and never over another file."""
    stem = Path(name.removesuffix(".md") or f"{game.fight.stage.id}-transcript")
    try:
        paths = (Path(f"{stem.expanduser()}{f'-{n}' if n > 1 else ''}.md") for n in count(1))
        path = next(path for path in paths if not path.exists())
        path.write_text(markdown(game), encoding="utf-8", errors="replace")
    except (OSError, ValueError, RuntimeError) as error:
        game.say(Kind.WARNING, f"The transcript could not be written ({error}). Try `transcript PATH`.")
    else:
        game.say(Kind.INFO, f"The game so far is in {path.resolve()}")
