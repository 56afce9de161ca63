"""When the fight stops for something other than a move: a choice, or real dice."""

from __future__ import annotations

import re

from ai import reader
from arena.engine.actions.attempts import Attempt
from arena.engine.dice.rolls import Dice, Faces, Roll
from arena.engine.flow import rounds
from arena.engine.flow.turns import Turn
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, Act
from arena.engine.state.tasks import Choice, Throw
from arena.narration import grammar, phrases, sums
from arena.narration.lines import Kind
from arena.session.game import Game

FUDGE = {"+": 1, "-": -1, "−": -1, "0": 0, "_": 0}
LEAVE_IT = "roll"


def ask(game: Game) -> None:
    """Put the fight's question, if it has one."""
    fight, need = game.fight, game.fight.need
    if game.script.holds(game):
        return
    if isinstance(need, Choice):
        names = (fight[option].name if option in fight.fighters else option for option in need.options(fight))
        options = "  ".join(f"{number}) {name}" for number, name in enumerate(names, 1))
        game.say(Kind.QUESTION, f"{need.question(fight)}  {options}")
    elif isinstance(need, Throw):
        roll = _wanted(game, need)
        purpose = f" for {sums.formula(roll)}" if roll.modifiers else ""
        request = f"Roll {roll.thrown}{purpose} and type the faces, or `{LEAVE_IT}` to let me."
        game.say(Kind.QUESTION, _threat(fight, need) + request)


def _threat(fight: Fight, throw: Throw) -> str:
    """The story waits for the dice, so a player who must roll a defence is told against what."""
    if (
        not isinstance(throw, Attempt)
        or throw.plan.actor == fight.player
        or throw.plan.step.act not in HOSTILE
    ):
        return ""
    foe = fight[throw.plan.actor]
    subject = grammar.person(foe)
    tries = f"{subject.name} {grammar.conjugate('try', subject.plural)} to"
    return f"{grammar.capital(tries)} {phrases.deed(throw.plan.step, fight, foe)}. "


def hear(game: Game, text: str) -> bool:
    """Take the line as the answer to the fight's question, if it has one."""
    need = game.fight.need
    if isinstance(need, Choice):
        return _hear_choice(game, text, need.options(game.fight))
    if isinstance(need, Throw):
        _hear_dice(game, text, _wanted(game, need).thrown)
    return isinstance(need, Throw)


def _hear_choice(game: Game, text: str, options: tuple[str, ...]) -> bool:
    """A question goes on to be answered, and so does a deed when a yes would hand the player the move."""
    option = _option(game, text, options)
    steps = game.read(text).steps
    if not option and all(step.act is Act.ASK for step in steps):
        return False
    takes_it = not option and steps[0].act not in (Act.NONE, Act.WAIT) and _yes_gives_the_move(game, options)
    if option or takes_it:
        game.answer(option or "yes")
        game.run()
    else:
        game.say(Kind.WARNING, "That comes first. Answer with one of the numbers.")
    return not takes_it


def _yes_gives_the_move(game: Game, options: tuple[str, ...]) -> bool:
    need = rounds.advance(game.fight, "yes")[0].need if "yes" in options else None
    return isinstance(need, Turn) and need.who == game.fight.player and need not in game.fight.pending


def _option(game: Game, text: str, options: tuple[str, ...]) -> str | None:
    words = re.findall(r"\w+", text.lower())
    guesses = [option for number, option in enumerate(options, 1) if words == [str(number)]]
    if (verdict := reader.yes_or_no(text)) is not None:
        guesses.append("yes" if verdict else "no")
    guesses += [mention.id for mention in game.mentions(text)]
    guesses += [option for option in options if option.split()[0].lower() in words]
    if verdict is not None:
        guesses.append(options[0 if verdict else -1])
    return next((guess for guess in guesses if guess in options), None)


def _wanted(game: Game, throw: Throw) -> Roll:
    return throw.rolls(game.fight)[game.own_rolls()[len(game.now.thrown)]]


def _hear_dice(game: Game, text: str, dice: Dice) -> None:
    faces = () if text.lower() == LEAVE_IT else _faces(text, dice)
    if faces is None:
        each = "+, 0 or -" if dice.lowest < 0 else f"from {dice.faces[0]} to {dice.faces[-1]}"
        game.say(Kind.WARNING, f"{dice} cannot show that. I need {dice.number}, each {each}.")
        return
    game.change(thrown=(*game.now.thrown, faces))
    game.run()


def _faces(text: str, dice: Dice) -> Faces | None:
    if dice.lowest < 0:
        marks = re.sub(r"[\s,]", "", re.sub(r"(?<![-+−])1", "+", text).replace("1", ""))
        faces = tuple(FUDGE.get(mark, dice.sides) for mark in marks)
    else:
        parts = re.split(r"[\s,+]+", text.strip())
        parts = list(parts[0]) if len(parts) == 1 and dice.number > 1 else parts
        faces = tuple(int(part) if part.isdecimal() and len(part) < 4 else 0 for part in parts)
    return faces if dice.can_show(faces) else None
