"""The game's own words. One registry feeds play, `help` and completion."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ai.reader import Reading
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.tasks import Choice
from arena.narration import looks, sheets
from arena.narration.grammar import counted
from arena.narration.lines import Kind
from arena.session import advice, interrupts, preferences, save_words, transcript
from arena.session.coach import compare, progress
from arena.session.game import Game

EXAMPLES = (
    "I cut the rope and drop the chandelier on the guards",
    '"Walk away, Captain. She has not paid you in months."',
    "kick him in the knee, then duck behind the pillar",
    "could I get that axe off him?",
)


class Command(NamedTuple):
    names: tuple[str, ...]
    summary: str
    run: Callable[[Game, str], None]
    argument: str = ""  # how `help` shows it; a command without one must stand alone on its line
    accepts: Callable[[Game, str], bool] = lambda game, argument: True  # or else the line is prose


def find(game: Game, text: str) -> tuple[Command, str] | None:
    words = text.split()
    for command in COMMANDS:
        for name in command.names:
            length = len(name.split())
            head, argument = " ".join(words[:length]).lower().lstrip("/"), " ".join(words[length:])
            named = head == name or (not argument and head.rstrip(".!?") == name)
            if named and (not argument or (command.argument and command.accepts(game, argument))):
                return command, argument
    return None


def _help(game: Game, _: str) -> None:
    game.say(Kind.INFO, "Say what your hero does, in your own words. For example:")
    for example in EXAMPLES:
        game.say(Kind.INFO, f"  > {example}")
    game.say(
        Kind.INFO, "A turn ends with its last action, so put a retreat on the same line. These are free:"
    )
    cells = [(f"{command.names[0]} {command.argument}".strip(), command.summary) for command in COMMANDS]
    cells = [cell for cell in cells if cell[1]]
    if game.display.plain or game.display.width < 78:
        game.say(Kind.INFO, "; ".join(f"`{usage}`: {summary}" for usage, summary in cells) + ".")
        return
    half = (len(cells) + 1) // 2
    columns = [f"{usage:<13}{summary:<24}" for usage, summary in cells] + [""]
    for left, right in zip(columns[:half], columns[half:], strict=False):
        game.say(Kind.INFO, f"  {left} {right}".rstrip())


def _undo(game: Game, lines: str) -> None:
    undone = game.undo(int(lines or 1))
    if not undone:
        game.say(Kind.WARNING, "There is nothing to take back.")
        return
    game.show([{"event": "undo", "lines": undone}])
    game.say(Kind.INFO, f"Took back {counted(undone, 'lines')}. The dice will fall the same way.")
    advice.status(game)


def _end_turn(game: Game, _: str) -> None:
    if isinstance(game.fight.need, Turn):
        game.play(Reading("end turn", (END_TURN,)))
    elif isinstance(game.fight.need, Choice) and "no" in game.fight.need.options(game.fight):
        interrupts.hear(game, "no")
    else:
        game.say(Kind.WARNING, "There is no turn to end just now.")


def _rematch(game: Game, _: str) -> None:
    if not game.script.lone_fight:
        game.say(Kind.WARNING, "Only a lone fight has a rematch. `undo` takes lines back.")
        return
    game.change(fight=replace(game.scene.copy(), seed=game.fight.seed + 1))
    game.script.open(game)


def _detail(level: str) -> Callable[[Game, str], None]:
    def choose(game: Game, _: str) -> None:
        game.preferences = preferences.change(game.profile, game.preferences, detail=level)
        others = " or ".join(f"`{other}`" for other in preferences.DETAILS if other != level)
        game.say(Kind.INFO, f"The sums are {level} from now on. {others} changes that.")

    return choose


def _coach(game: Game, switch: str) -> None:
    if switch:
        game.preferences = preferences.change(game.profile, game.preferences, coach=_switched(switch) == "on")
    state, other = ("on", "off") if game.preferences.coach else ("off", "on")
    game.say(Kind.INFO, f"The coach's notes and recaps are {state}. `coach {other}` changes that.")


def _switched(argument: str) -> str:
    return argument.lower().strip(".!")


def _quit(game: Game, _: str) -> None:
    game.done = True


def _is_count(game: Game, argument: str) -> bool:
    return argument.isascii() and argument.isdigit() and len(argument) < 9


def _is_someone(game: Game, argument: str) -> bool:
    return argument.lower().strip("?") in ("me", "i") or bool(game.mentions(argument))


COMMANDS = [
    Command(("look", "l"), "the scene", lambda game, _: game.show(looks.look(game.seen))),
    Command(("status", "board"), "who is how hurt", lambda game, _: advice.status(game)),
    Command(("map",), "who is where", lambda game, _: game.show(looks.chart(game.seen, game.display.plain))),
    Command(("sheet", "stats"), "your figures", lambda game, _: game.show(sheets.sheet(game.seen))),
    Command(("inventory", "inv", "i"), "your gear", lambda game, _: game.show(sheets.inventory(game.seen))),
    Command(
        ("examine",), "a closer look", lambda game, _: game.show(looks.look(game.seen)), "X", lambda *_: False
    ),
    Command(("ideas",), "three things to try", lambda game, _: advice.ideas(game)),
    Command(("hint",), "a good move, and why", lambda game, _: advice.hint(game)),
    Command(("odds",), "its chances", advice.odds, "LINE"),
    Command(("why",), "a roll, a foe's reasons", advice.why, "[NAME]", _is_someone),
    Command(("rules", "rule"), "look a rule up", advice.rules, "WORDS"),
    Command(("compare",), "your roll, other systems", lambda game, _: game.show(compare.compare(game))),
    Command(
        ("coach",), "notes on new rules", _coach, "on|off", lambda _, word: _switched(word) in ("on", "off")
    ),
    Command(
        ("progress",),
        "the rules you have met",
        lambda game, _: game.show(progress.report(game.profile, game.fight.stage.system)),
    ),
    Command(("end turn", "end", "done", "pass"), "pass what is left", _end_turn),
    Command(("undo", "oops"), "take lines back", _undo, "[N]", _is_count),
    Command(("brief",), "fewer sums", _detail("brief")),
    Command(("normal",), "", _detail("normal")),
    Command(("verbose",), "all the sums", _detail("verbose")),
    Command(("transcript",), "write it as Markdown", transcript.write, " "),
    Command(("save",), "keep it under a name", save_words.save, "[NAME]", save_words.is_name),
    Command(("load",), "open a saved game", save_words.load, "[NAME]", save_words.is_save),
    Command(("rematch", "restart"), "start again on new dice", _rematch),
    Command(("help", "?", "commands"), "", _help),
    Command(("quit", "exit", "q"), "leave", _quit),
]
