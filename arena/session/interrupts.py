"""When the fight stops for something other than a move: a choice, or real dice."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ai import reader
from arena.engine.actions.attempts import Attempt
from arena.engine.dice.rolls import Dice
from arena.engine.flow import rounds
from arena.engine.flow.turns import Turn
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE
from arena.engine.state.tasks import Choice, Throw
from arena.narration import grammar, phrases, sums
from arena.narration.lines import Option, Question
from arena.session.game import Game
from arena.session.typed_dice import LEAVE_IT, takes_a_total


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
    purpose = f" for {sums.formula(roll)}" if roll.attribute or roll.skill else ""
    wanted = "the faces or the total" if takes_a_total(roll.thrown) else "the faces"
    request = f"Roll {roll.thrown}{purpose} and type {wanted}, or `{LEAVE_IT}` to let me."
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
