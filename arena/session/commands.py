"""The game's own words. One registry feeds play, `help` and completion."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from ai.reader import Reading
from arena.engine.flow.turns import END_TURN, Turn
from arena.engine.state.tasks import Choice
from arena.narration import looks, sheets, talk
from arena.narration.grammar import counted
from arena.narration.lines import Glossary, Kind
from arena.session import advice, preferences, save_words
from arena.session.coach import compare, progress
from arena.session.context import Context
from arena.session.game import Game, Request
from arena.session.mode import Command

EXAMPLES = (
    "I cut the rope and drop the chandelier on the guards",
    '"Walk away, Captain. She has not paid you in months."',
    "kick him in the knee, then duck behind the pillar",
    "could I get that axe off him?",
)

TAKING_BACK = (
    r"(?:(?:oops|whoops|wait|sorry|no)\W+)*(?:(?:can|could|may) i |i |let me )?"
    r"(?:take (?:that|it) back|undo (?:that|it))(?: please)?"
)


def known(context: Context) -> tuple[Command, ...]:
    """The mode's commands go before the game's."""
    return (*context.offer.commands, *COMMANDS)


def find(context: Context, text: str) -> tuple[Command, str] | None:
    """The command that a line calls, and its argument."""
    words = text.split()
    whole = " ".join(words).lower().strip("/.!?`")
    for command in known(context):
        if command.pattern and (found := re.fullmatch(command.pattern, whole)):
            return command, found.groupdict().get("argument") or ""
        for name in command.names:
            length = len(name.split())
            head, argument = " ".join(words[:length]).lower().lstrip("/"), " ".join(words[length:])
            named = head == name or (not argument and head.rstrip(".!?") == name)
            if named and (not argument or (command.argument and command.accepts(context, argument))):
                return command, argument
    return None


def _help(game: Game, _: str) -> None:
    game.say(Kind.INFO, "Say what your hero does, in your own words. For example:")
    for example in EXAMPLES:
        game.say(Kind.INFO, f"  > {example}")
    game.say(
        Kind.INFO, "A turn ends with its last action, so put a retreat on the same line. These are free:"
    )
    listed = (command for command in COMMANDS if command.summary)
    game.show([Glossary(tuple((f"{c.names[0]} {c.argument}".strip(), c.summary) for c in listed))])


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
        game.answer("no")
        game.run()
    else:
        game.say(Kind.WARNING, "There is no turn to end just now.")


def _rematch(game: Game, _: str) -> None:
    if not game.mode.lone_fight:
        game.say(Kind.WARNING, "Only a lone fight has a rematch. `undo` takes lines back.")
        return
    game.change(fight=replace(game.scene.copy(), seed=game.fight.seed + 1))
    game.mode.open(game)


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


def _transcript(game: Game, path: str) -> None:
    game.request = Request("transcript", path)


def _quit(game: Game, _: str) -> None:
    game.done = True


def _is_count(context: Context, argument: str) -> bool:
    return argument.isascii() and argument.isdigit() and len(argument) < 9


def _is_a_deed(context: Context, argument: str) -> bool:
    """ "Odds of tripping him?" is a question, and is read as one."""
    return not re.match(r"(of|on|if|that|to|for)\b", argument, re.IGNORECASE)


def _is_someone(context: Context, argument: str) -> bool:
    """A name alone. "Why did Grell miss?" is a question, and is read as one."""
    name = argument.lower().strip("?").removeprefix("the ")
    return name in ("me", "i") or any(m.end - m.start >= len(name) for m in context.mentions(argument))


HELP = Command(("help", "?", "commands"), "", _help)
COMMANDS = [
    Command(("look", "l"), "the scene", lambda game, _: game.show(looks.look(game.seen))),
    Command(("status", "board"), "who is how hurt", lambda game, _: advice.status(game)),
    Command(("map",), "who is where", lambda game, _: game.show([looks.chart(game.seen)])),
    Command(("sheet", "stats"), "your figures", lambda game, _: game.show([sheets.sheet(game.seen)])),
    Command(("inventory", "inv", "i"), "your gear", lambda game, _: game.show(sheets.inventory(game.seen))),
    Command(
        ("examine",), "a closer look", lambda game, _: game.show(looks.look(game.seen)), "X", lambda *_: False
    ),
    Command(("notes", "facts"), "what you have learned", lambda game, _: game.show(talk.notes(game.seen))),
    Command(("ideas",), "some things to try", lambda game, _: advice.ideas(game)),
    Command(("hint",), "a good move, and why", lambda game, _: advice.hint(game)),
    Command(("odds",), "its chances", advice.odds, "LINE", _is_a_deed),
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
    Command(("undo", "oops"), "take lines back", _undo, "[N]", _is_count, pattern=TAKING_BACK),
    Command(("brief",), "fewer sums", _detail("brief")),
    Command(("normal",), "", _detail("normal")),
    Command(("verbose",), "all the sums", _detail("verbose")),
    Command(("transcript",), "write it as Markdown", _transcript, " "),
    Command(("save and quit",), "", save_words.save_and_quit, pattern=save_words.AND_QUIT),
    Command(("save",), "keep it under a name", save_words.save, "[NAME]", save_words.is_name),
    Command(("load",), "open a saved game", save_words.load, "[NAME]", save_words.is_save),
    Command(("restore",), "", save_words.load, "[NAME]", save_words.is_known),
    Command(("rematch", "restart"), "start again on new dice", _rematch),
    HELP,
    Command(("quit", "exit", "q"), "leave", _quit),
]
