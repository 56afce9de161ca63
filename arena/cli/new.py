"""`arena new`: start an encounter from a commented file, or a hero from a few questions."""

import argparse
import os
import sys
from itertools import count
from pathlib import Path
from textwrap import fill

import content
from arena.loading import files, heroes, vocabulary
from arena.loading.files import ContentError, Table
from arena.loading.spelling import advice, as_key, tidy
from arena.loading.values import LONGEST_NAME
from arena.narration.lines import harmless
from arena.ui.streams import print_json

FOLDERS = {"encounter": "encounters", "hero": "heroes"}
NAMELESS = "The Stranger"
WIDTH = 78


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=FOLDERS, type=str.lower)
    parser.add_argument(
        "where",
        nargs="?",
        metavar="NAME|FILE",
        help="a name in your own folder, or a path that ends in .toml",
    )


def run(args: argparse.Namespace) -> int:
    folder = FOLDERS[args.kind]
    asked = _asked_for(folder, args.where) if args.where else None  # refused before any question
    talk = Interview(args.json)
    if args.kind == "hero":
        hero = talk.hero()
        name, text = hero["id"], heroes.as_toml(hero)
    else:
        name, text = "my-fight", (content.ROOT / "templates" / "encounter.toml").read_text(encoding="utf-8")
    path = (
        asked
        if asked and asked.suffix.lower() == ".toml"
        else _free(asked or files.home() / folder, folder, name)
    )
    try:
        _write(path, text)
    except OSError as error:
        if args.kind == "hero":
            talk.say(f"Your hero, to save by hand:\n\n{text}")
        raise ContentError(f"{path}: it cannot be written: {error.strerror}.") from None
    handle = path.stem if files.catalogue(folder).get(path.stem) == path else str(path)
    handle = f'"{handle}"' if " " in handle else handle
    play = f"ballroom --hero {handle}" if args.kind == "hero" else handle
    talk.say(f"Wrote {path}\n  Play:            arena play {play}\n  After an edit:   arena check {handle}")
    if args.json:
        print_json({"kind": args.kind, "id": path.stem, "file": str(path)})
    return 0


def _asked_for(folder: str, where: str) -> Path:
    """A file that is not there yet, or a folder to put one in."""
    path = Path(where)
    if where == path.name and path.suffix.lower() != ".toml":
        path = files.home() / folder / f"{heroes.slug(where)}.toml"
    elif os.path.isdir(path) or where.endswith(("/", os.sep)):  # noqa: PTH112  Path's raises on a long name.
        return path
    elif path.suffix.lower() != ".toml":
        path = path.with_name(f"{path.name}.toml")
    if os.path.lexists(path):
        raise ContentError(f"{path} is there already, and was left as it is. Choose another name.")
    return path


def _free(place: Path, folder: str, name: str) -> Path:
    """A new file in `place`, which does not hide a shipped one either."""
    taken = {*map(as_key, files.catalogue(folder)), *(as_key(path.stem) for path in files.within(place))}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return place / f"{next(free for free in names if as_key(free) not in taken)}.toml"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except OSError:
        path.unlink()  # half a file would only puzzle
        raise


class Interview:
    """At the end of input every question left takes its default, so that no answer is lost."""

    def __init__(self, as_json: bool) -> None:
        self.out = sys.stderr if as_json else sys.stdout
        self.ended = False

    def say(self, text: str, end: str = "\n") -> None:
        print(harmless(text), end=end, file=self.out, flush=True)

    def hero(self) -> Table:
        self.say("A few questions make a hero for all four rulesets. Enter takes the answer in brackets.")
        self.say("\nWhat is your hero's name?")
        name = self._line(NAMELESS) or NAMELESS
        return heroes.make(name, [self._choose(question) for question in heroes.questions()])

    def _line(self, default: str) -> str:
        while not self.ended:
            self.say(f"[{default}] > ", end="")
            line = sys.stdin.readline() if sys.stdin else ""
            answer = tidy(harmless(line))
            if not line:
                self.ended = True
                self.say("\nThe input has ended, so the rest take their usual answers.")
            elif not sys.stdin.isatty():
                self.say(answer[:LONGEST_NAME])
            if len(answer) <= LONGEST_NAME:
                return answer
            self.say(f"That is longer than {LONGEST_NAME} letters, the limit. Try a shorter one.")
        return ""

    def _choose(self, question: Table) -> Table:
        choices: list[Table] = question["choices"]
        labels = [choice["label"] for choice in choices]
        if not self.ended:
            self.say(f"\n{question['ask']}\n{fill(question['why'], WIDTH)}")
            for number, choice in enumerate(choices, 1):
                self.say(f"  {number}  {choice['label']:9} {choice.get('why', '')}".rstrip())
        known = dict(zip(labels, choices, strict=True)) | {str(n): c for n, c in enumerate(choices, 1)}
        while answer := self._line(labels[0]):
            word = answer.lower().removeprefix("a ").split("/")[0].strip(" .")
            if word in known:
                return known[word]
            if question.get("own") and not word.isdigit():
                return choices[0] if word in ("no", "n", "nothing") else self._weapon(answer)
            self.say(f"That is not one of the choices. {advice(word, labels)}")
        return choices[0]

    def _weapon(self, name: str) -> Table:
        if vocabulary.kind_of(name) == vocabulary.IMPROVISED:
            self.say("The catalogue does not know that, so it will work as an improvised thing.")
        return {"weapon": name}
