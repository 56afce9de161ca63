"""When the fight stops for something other than a move: a choice, or real dice."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ai import reader
from arena.engine.actions.attempts import Attempt
from arena.engine.dice.rolls import Dice, Faces
from arena.engine.flow import rounds
from arena.engine.flow.turns import Turn
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE
from arena.engine.state.tasks import Choice, Throw
from arena.narration import grammar, phrases, sums
from arena.narration.lines import Option, Question
from arena.session.game import Game

FUDGE = {"+": 1, "-": -1, "−": -1, "0": 0, "_": 0}
LEAVE_IT = "roll"


class Interruption(NamedTuple):
    question: Question
    options: tuple[str, ...] = ()  # of a choice
    yes_gives_the_move: bool = False
    dice: Dice | None = None
    cues: Mapping[str, str] = {}  # other words for the options


def waiting(game: Game) -> Interruption | None:
    """The fight's own question to the player, if it has one."""
    fight, need = game.fight, game.fight.need
    if not isinstance(need, Choice | Throw) or game.paused:
        return None
    if isinstance(need, Choice):
        options = tuple(need.options(fight))
        names = [fight[option].name if option in fight.fighters else option for option in options]
        question = Question.numbered(need.question(fight), names)
        return Interruption(
            question, options, "yes" in options and _yes_gives_the_move(fight), cues=need.cues
        )
    roll = need.rolls(fight)[game.own_rolls()[len(game.now.thrown)]]
    purpose = f" for {formula}" if (formula := sums.formula(roll)) and roll.modifiers else ""
    request = f"Roll {roll.thrown}{purpose} and type the faces, or `{LEAVE_IT}` to let me."
    question = Question(_threat(fight, need) + request, (Option(LEAVE_IT, "let the game roll"),))
    return Interruption(question, dice=roll.thrown)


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


def _yes_gives_the_move(fight: Fight) -> bool:
    need = rounds.advance(fight, "yes")[0].need
    return isinstance(need, Turn) and need.who == fight.player and need not in fight.pending


def cued(text: str, cues: Mapping[str, str]) -> str | None:
    """The option that a line spells out as a deed, such as "throw it back"."""
    words = [] if "?" in text else re.findall(r"\w+", text.lower())
    return next((cues[word] for word in words if word in cues), None)


def chosen(text: str, options: tuple[str, ...], mentioned: list[str]) -> str | None:
    """The option that a line picks by number, by name, or with a yes or a no."""
    words = re.findall(r"\w+", text.lower())
    guesses = [option for number, option in enumerate(options, 1) if words == [str(number)]]
    if (verdict := reader.yes_or_no(text)) is not None:
        guesses.append("yes" if verdict else "no")
    guesses += mentioned
    guesses += [option for option in options if option.split()[0].lower() in words]
    if verdict is not None:
        guesses.append(options[0 if verdict else -1])
    return next((guess for guess in guesses if guess in options), None)


def impossible(dice: Dice) -> str:
    each = "+, 0 or -" if dice.lowest < 0 else f"from {dice.faces[0]} to {dice.faces[-1]}"
    return f"{dice} cannot show that. I need {dice.number}, each {each}."


def typed_faces(text: str, dice: Dice) -> Faces | None:
    """None if these dice cannot show them, and no faces if the roll is left to the game."""
    if text.lower() == LEAVE_IT:
        return ()
    if dice.lowest < 0:
        marks = re.sub(r"[\s,]", "", re.sub(r"(?<![-+−])1", "+", text).replace("1", ""))
        faces = tuple(FUDGE.get(mark, dice.sides) for mark in marks)
    else:
        parts = re.split(r"[\s,+]+", text.strip())
        parts = list(parts[0]) if len(parts) == 1 and dice.number > 1 else parts
        faces = tuple(int(part) if part.isdecimal() and len(part) < 4 else 0 for part in parts)
    return faces if dice.can_show(faces) else None
