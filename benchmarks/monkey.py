"""Seeded nonsense typed at every mode: `python -m benchmarks.monkey [LINES] [FIRST_SEED]`.

A game fails if it raises, if Enter does other than the preview said, or if its autosave, opened beside it
and given the same lines, answers differently.
"""

from __future__ import annotations

import json
import shutil
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from arena import modes, rulesets
from arena.engine.state.events import Event
from arena.loading import files
from arena.loading.lessons import library
from arena.modes import starting
from arena.narration.lines import Kind
from arena.session import records
from arena.session.describe import Preview
from arena.session.game import Game
from arena.session.meanings import Clarify, Correct, Dismiss, Explore, Inquire, Play, Refuse, Teach
from arena.session.reply import Awaited, Reply, in_words
from arena.session.saving import open_save
from arena.session.session import GameSession
from arena.storage.profile import Profile
from arena.ui.drawing import draw

KINDS = ("fight", "lesson", "fight", "adventure", "campaign")
LINES_A_GAME = 60
REOPENS = 0.15  # the share of lines before which the autosave is opened afresh
DEEDS = (
    "attack {foe}|kick {foe}|shoot {foe} and {foe}|hit {foe} with my {item}|hit {foe} with my halberd"
    "|get {foe}|grab {foe}|disarm {foe}|steal the {item} from {foe}|threaten {foe}|persuade {foe}|study {foe}"
    "|search|hide|hide behind {prop} in {place}|take cover behind {prop}|drop {prop} on {foe}"
    "|use {prop}|break free"
    "|go to {place}|run to {place} and stab {foe}|heal {ally}|protect {ally}|give my {item} to {ally}|defend"
    "|drop my {item}|take the {item}|wait|hold my action until {foe} acts|if {foe} moves, shoot|flee|rest"
    "|surrender|attack {ally}|stay back|throw my {item} at {foe}"
)
OTHERS = (
    "end turn|end turn|end turn|undo|undo 3|again|again|no, I meant {foe}|no, with the {item}"
    "|no, I meant {prop}|yes|no|1|2|look|map|status|sheet|i|ideas|hint|hint|why|why {foe}"
    "|odds kick {foe}|compare|help|task|skip"
    "|retry|rematch|brief|verbose|yeet means throw|yeet {prop}|x {prop}|x {foe}|is {foe} hurt?|what is cover?"
    "|why did that miss?|talk to {foe}|ask {ally} about {prop}|sleep|go back|go on|李小龍|?!|"
)
ANSWERS = {
    Awaited.DICE: ("roll", "roll", "3 4 5", "6 6", "+ - 0 +"),
    Awaited.ANSWER: ("2", "11", "hit", "skip"),
}


class Disagreement(AssertionError):
    pass


def new_game(seed: int, profile: Profile) -> Game:
    chance, kind = Random(f"game {seed}"), KINDS[seed % len(KINDS)]
    names = {
        "fight": starting.fights(),
        "lesson": files.catalogue(library.FOLDER),
        "adventure": starting.adventures(),
        "campaign": ["campaign"],
    }
    start = starting.Start(
        kind,
        chance.choice(sorted(names[kind])),
        rules=chance.choice(rulesets.SHIPPED),
        difficulty=chance.choice(("easy", "normal", "normal")),
        seed=seed,
        own_dice=chance.random() < 0.2,
    )
    return starting.new_game(start, profile)


def next_line(session: GameSession, chance: Random) -> str:
    context = session.context
    scene, prompt, place = context.scene, context.prompt, context.offer.exploration
    apt = (
        [*ANSWERS.get(prompt.kind, ()), *(o.typed for o in prompt.question.options)]
        if prompt.question
        else []
    )
    if place and not apt:
        apt = [each.text for each in place.surroundings.candidates] + [
            f"go to {p.name}" for p in scene.places
        ]
        apt += [
            f"no, I meant {chance.choice(apt)}",
            f"could I {chance.choice(apt)}?",
            " then ".join(apt[-2:]),
        ]
    if apt and chance.random() < 0.7:
        return chance.choice(apt)
    deed = chance.choice(DEEDS.split("|"))
    forms = (deed, deed, f"{{ally}}, {deed}", f"could I {deed}?", *chance.choices(OTHERS.split("|"), k=3))
    names = {
        "foe": [person.name for person in scene.people if not person.friend],
        "ally": [person.name for person in scene.people if person.friend],
        "prop": [thing.name for thing in scene.props],
        "place": [thing.name for thing in scene.places],
        "item": [item.name for person in (scene.me, *scene.people) for item in person.items],
    }
    return chance.choice(forms).format(
        **{key: chance.choice(found or ["it"]) for key, found in names.items()}
    )


def check_preview(preview: Preview, reply: Reply, changed: bool) -> None:
    meaning, shown = preview.meaning, preview.text
    if isinstance(meaning, Correct):
        meaning, shown, changed = meaning.meant, shown.removeprefix("take that back, then: "), False
    read_back = next((line.text for line in reply.lines[:2] if line.kind is Kind.READING), None)
    asks = isinstance(meaning, Clarify) or (isinstance(meaning, Explore) and meaning.asks)
    free = asks or isinstance(meaning, Dismiss | Inquire | Refuse | Teach)
    if free and changed and reply.events and not any(line.text == "Step done." for line in reply.lines):
        raise Disagreement(f"{shown!r} was to cost nothing")
    if asks and not (reply.prompt and reply.prompt.kind is Awaited.CLARIFICATION):
        raise Disagreement(f"{shown!r} was to ask first")
    if isinstance(meaning, Play) and read_back and not read_back.startswith(shown):
        raise Disagreement(f"{shown!r} was played as {read_back!r}")
    deed = isinstance(meaning, Explore) and meaning.match.kind == "deed" and not asks
    if deed and not (read_back and shown.startswith(read_back)):
        raise Disagreement(f"{shown!r} was played as {read_back!r}")


def _printed(reply: Reply) -> str:
    """As the consoles would have it."""
    parts = [records.of_event(part) if isinstance(part, Event) else part for part in in_words(reply.parts)]
    return json.dumps([parts, list(draw(reply.parts, 80)), reply.board and records.of_board(reply.board)])


def _reopened(live: GameSession, folder: Path) -> GameSession | None:
    if live.saver.path is None:
        return None
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(live.game.profile.folder, folder)
    profile = Profile(folder)
    twin = GameSession(
        open_save(profile, profile.saves.path / live.saver.path.name, modes.prepare), notes=False
    )
    twin.start()
    return twin


def play(seed: int, folder: Path, most: int = LINES_A_GAME) -> Counter[str]:
    """One game. Returns how many of its lines had each meaning, and how many went to its autosave too."""
    chance, tally, typed = Random(seed), Counter[str](), list[str]()
    live, twin = GameSession(new_game(seed, Profile(folder / "live")), notes=False), None
    try:
        reply = live.start()
        while reply.prompt and len(typed) < most:
            twin = _reopened(live, folder / "twin") if twin is None or chance.random() < REOPENS else twin
            typed.append(line := next_line(live, chance))
            before, preview = live.game.now, live.preview(line)
            reply = live.submit(line)
            if line:
                check_preview(preview, reply, live.game.now is not before)
            printed = _printed(reply)
            if twin and (again := (_printed(twin.submit(line)), twin.context.prompt)) != (
                printed,
                live.context.prompt,
            ):
                raise Disagreement(f"its autosave says\n{again[0][:1500]}\nand the game\n{printed[:1500]}")
            tally.update(["lines", type(preview.meaning).__name__, *(["reopened"] if twin else [])])
    except Exception as error:
        error.add_note(f"game {seed}, after {typed}")
        raise
    return tally


def main() -> int:
    wanted, seed = (int(word) for word in (*sys.argv[1:], *("5000", "0")[len(sys.argv) - 1 :]))
    tally = Counter[str]()
    while tally["lines"] < wanted and tally["failed games"] < 20:
        with TemporaryDirectory() as folder:
            try:
                tally += play(seed, Path(folder))
            except Exception:
                traceback.print_exc(limit=-5)
                tally["failed games"] += 1
        seed += 1
        tally["games"] += 1
    print(", ".join(f"{count:,} {name}" for name, count in tally.most_common()))
    return int(bool(tally["failed games"]))


if __name__ == "__main__":
    sys.exit(main())
