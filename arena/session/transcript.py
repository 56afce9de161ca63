"""The game so far, as Markdown."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from arena.narration.lines import Kind, Line, harmless
from arena.session.game import Game

MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&!$]|^[-+=]|(?<=\d)[.)](?= )")
QUOTES = ('""', "''", "“”")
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


def write(game: Game, name: str) -> Path:
    """Into the current folder, or to the file or folder named, and never over another file.

    Raises OSError, ValueError or RuntimeError for a path that will not do, and then leaves no file.
    """
    name = name[1:-1] if len(name) > 1 and name[0] + name[-1] in QUOTES else name
    given, usual = Path(name).expanduser(), f"{game.fight.stage.id}-transcript"
    stem = str(given / usual if name.endswith(("/", os.sep)) or given.is_dir() else given).removesuffix(".md")
    paths = (Path(f"{stem}-{n}.md" if n > 1 else f"{stem}.md") for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.write_text(markdown(game), encoding="utf-8", errors="replace")
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path.resolve()
