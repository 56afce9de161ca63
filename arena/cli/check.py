"""`arena check`: every problem in some content files."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from arena.cli import BAD_FILE
from arena.loading import files
from arena.loading.adventures.schema import AdventureFile
from arena.loading.extras import ExtrasFile
from arena.loading.lessons.schema import LessonFile
from arena.loading.model import Model
from arena.loading.parsing import examine
from arena.loading.problems import Message, Problem, unknown
from arena.loading.schema import EncounterFile, HeroFile
from arena.loading.spelling import as_key, spelt
from arena.narration.lines import harmless
from arena.ui.streams import complain, print_json

KINDS: dict[str, type[Model]] = {
    "encounters": EncounterFile,
    "heroes": HeroFile,
    "adventures": AdventureFile,
    "lessons": LessonFile,
    "extras": ExtrasFile,
}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="a file, a folder of files or an id; by default, all your own",
    )


def run(args: argparse.Namespace) -> int:
    own = [path for folder in KINDS for path in files.within(files.home() / folder)]
    paths = [path for name in args.files for path in _paths(name)] if args.files else own
    if not paths:
        complain(f"There is nothing to check in {files.home()}. Name a file, or start one with `arena new`.")
    sound = [_report(path, args.json) for path in dict.fromkeys(paths)]
    return 0 if all(sound) else BAD_FILE


def _paths(name: str) -> Iterator[Path]:
    known = [files.catalogue(folder) for folder in KINDS]
    by_id = [paths[spelt(name, paths)] for paths in known if spelt(name, paths) in paths]
    by_kind = [path for folder in KINDS for path in files.within(Path(name) / folder)]
    yield from by_kind or files.within(Path(name)) or by_id or [Path(name)]


def _kind(path: Path) -> str:
    """By its folder, or else by whose keys it uses most."""
    if path.parent.name in KINDS:
        return path.parent.name
    try:
        used = set(map(as_key, files.read(path)))
    except files.ContentError:
        used = set()
    if len(used) > 1 and used <= set(ExtrasFile.model_fields):  # most of them are other kinds' too
        return "extras"
    return max(KINDS, key=lambda folder: len(used & set(KINDS[folder].model_fields)))


def _rehearse(spec: Model) -> Iterator[Problem]:
    if isinstance(spec, LessonFile):
        from arena.modes.lessons import rehearsal  # it brings in the whole game

        yield from rehearsal.problems(spec)
    if isinstance(spec, ExtrasFile):
        from ai.tactics.considerations import CONSIDERATIONS

        for at, personality in enumerate(spec.personalities):
            for name in personality.weights:
                where = ("personalities", at, "weights", name)
                yield from unknown(where, name, CONSIDERATIONS, "a consideration", warning=True)


def _report(path: Path, as_json: bool) -> bool:
    spec, messages = examine(KINDS[_kind(path)], path, trial=_rehearse)
    if as_json:
        print_json({"file": str(path), "ok": spec is not None, "problems": list(map(_record, messages))})
    for message in messages:
        complain(str(message))
    if not as_json:
        warnings = sum(message.warning for message in messages)
        counts = {"error": len(messages) - warnings, "warning": warnings}
        found = [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
        print(harmless(f"{path}: {', '.join(['ready to play', *found] if spec else found)}."), flush=True)
    return spec is not None


def _record(message: Message) -> dict[str, object]:
    return {"line": message.line, "level": "warning" if message.warning else "error", "text": message.text}
