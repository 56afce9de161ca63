"""Enter: a line's meaning is carried out on a game, which gives what there is to show."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from ai.reader import Reading, exploring
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, How
from arena.engine.state.tasks import Refusal
from arena.narration.lines import Kind
from arena.session import advice, answers, interrupts, preferences, preview, questions, records
from arena.session.context import Context
from arena.session.game import Game
from arena.session.interpret import clause, deeds_of, interpret
from arena.session.meanings import (
    Choose,
    Clarify,
    Correct,
    Dismiss,
    Explore,
    GiveDice,
    Inquire,
    Invoke,
    Meaning,
    Play,
    Refuse,
    Teach,
)
from arena.session.mode import Command
from arena.session.reply import Output
from arena.session.scenes import for_reader

ASK = "ask"  # the command that a question in the player's own words counts as


def start(game: Game) -> list[Output]:
    game.mode.open(game)
    game.mode.review(game)
    interrupt(game)
    return game.reply()


def resume(game: Game) -> list[Output]:
    game.show([{"event": "resumed", "kind": game.mode.kind, "seed": game.fight.seed}])
    game.mode.resume(game)
    if question := Context(game).prompt.question:
        game.show([question])
    return game.reply()


def submit(game: Game, text: str) -> list[Output]:
    game.anchors = []
    if text.strip():
        hear(game, text)
        game.mode.review(game)
    if not game.request:  # the session asks once it has seen to that
        interrupt(game)
    return game.reply(text.strip())


def interrupt(game: Game) -> None:
    """Put the fight's own question, if it has one."""
    if not game.done and (stop := interrupts.waiting(game)):
        game.show([stop.question])


def hear(game: Game, text: str) -> None:
    carry_out(game, interpret(text, Context(game)))


def carry_out(game: Game, meaning: Meaning) -> None:
    """Whatever is not played costs nothing. A waiting question outlasts only a command that plays nothing."""
    if not isinstance(meaning, Invoke):
        game.remember(question=None)
    match meaning:
        case Invoke(command, argument):
            _invoke(game, command, argument)
        case Choose(option, then):
            game.answer(option)
            game.run()
            if then:
                hear(game, then)
        case GiveDice(faces):
            game.change(thrown=(*game.now.thrown, faces))
            game.run()
        case Teach(word, sense):
            game.preferences = preferences.change(game.profile, game.preferences, taught={word: sense})
            game.say(Kind.INFO, f"From now on, “{word}” means “{sense}”.")
        case Dismiss(text, kind):
            game.say(kind, text)
        case Correct(lines, meant):
            if lines:
                game.show([{"event": "undo", "lines": game.undo(lines)}])
                game.say(Kind.INFO, "Taken back.")
            carry_out(game, meant)
        case Explore():
            _explore(game, meaning)
        case Inquire() | Refuse() | Clarify() | Play():
            _act_on(game, meaning)
        case _:
            assert_never(meaning)


def _invoke(game: Game, command: Command, argument: str) -> None:
    game.mode.happened(game, [{"event": "command", "name": command.names[0]}])
    before = game.fight
    command.run(game, argument)
    if game.fight is not before:
        game.remember(question=None)


def _act_on(game: Game, meaning: Inquire | Refuse | Clarify | Play) -> None:
    reading, seen = meaning.reading, game.seen
    game.show([records.of_reading(reading, seen)])
    if not reading.unsure:
        game.remember(spoken_of=game.memory.after(reading.steps, for_reader(seen)).spoken_of)
    asked = [step for step in reading.steps if step.act is Act.ASK]
    for step in asked:
        game.mode.happened(game, [{"event": "command", "name": ASK}])
        answers.answer(game, reading, step)
    if not (isinstance(meaning, Inquire) and asked):
        game.remember(unplayed=reading)  # until `play` finds that it changed something
    match meaning:
        case Inquire() if not asked:
            game.say(Kind.WARNING, "I found nothing for your hero to do in that, so nothing is spent.")
            advice.ideas(game)
        case Refuse(reason=Refusal() as refusal):
            game.refuse(refusal)
        case Refuse(reason=str(text)):
            game.say(Kind.WARNING, text)
        case Clarify(pending=pending):
            _ask(game, pending)
        case Play():
            reading = replace(reading, steps=deeds_of(reading))
            game.say(Kind.READING, _read_back(seen, reading, game.fight))
            _miss_the_fallen(game, reading)
            game.play(reading)
    if reading.left and isinstance(meaning, Play | Inquire):
        game.say(Kind.WARNING, f"A line takes three steps at most, so this was left: {reading.left}")


def _ask(game: Game, pending: Reading) -> None:
    game.show([questions.pose(Context(game), pending)])
    game.remember(question=pending)


def _read_back(seen: Fight, reading: Reading, fight: Fight) -> str:
    """How the line was taken, with the true odds of a good guess. A refusal speaks for itself."""
    first, last = reading.steps[0], reading.steps[-1]
    if len(reading.steps) == 1 and preview.refusal(seen, first):
        return ""
    guessed = (
        first.act in SOCIAL and first.gist.fact and not seen[first.target or ""].persona.fact(first.gist.fact)
    )
    odds = (
        preview.chance(preview.planned(fight, first)) if guessed and not preview.refusal(fight, first) else ""
    )
    long_odds = first.act in HOSTILE and not odds and preview.is_long_shot(seen, first)
    notes = {
        "the obvious foe": reading.assumed and last.act in HOSTILE and last.ploy is not How.DISGUISE,
        f"a good guess, which makes it {odds}": bool(odds)
        and odds != preview.chance(preview.planned(seen, first)),
        "long odds: `hint` may know better": long_odds,
    }
    return preview.outline_all(seen, reading) + "".join(f" ({note})" for note, so in notes.items() if so)


def _miss_the_fallen(game: Game, reading: Reading) -> None:
    """An attack that names a fallen ally may have counted on them."""
    me = game.fight[game.fight.player]
    fallen = [each for each in game.fight.fighters.values() if each.side is me.side and each.out]
    attacks = [step for step in reading.steps if step.act in HOSTILE - SOCIAL] if fallen else []
    named = {m.id for step in attacks for m in game.reader.mentions(step.words.text, for_reader(game.seen))}
    for ally in (each for each in fallen if each.id in named and not game.fight.over):
        game.say(Kind.WARNING, f"With {ally.name} out of the fight, you do it alone.")


def _explore(game: Game, step: Explore) -> None:
    """Each clause in turn, until one needs a yes, finds nothing to do, or leads to a fight or a roll."""
    before, line, rest, deed = game.now, step.line, list(step.rest), None
    text = line.text if line else step.clause
    if line:
        game.show([records.of_reading(line, game.seen)])
    place = game.mode.offer(game).exploration
    while place:
        match = step.match
        if match.subject:
            game.remember(spoken_of=(match.subject.key,))
        if match.kind not in exploring.LOOKS:
            words = (
                match.candidate.text if match.candidate and text.isdecimal() else text
            )  # numbers vary by place
            deed = Reading(words, (match.step,), tentative=bool(step.asks and line and line.tentative))
        if step.asks:
            _ask(game, Reading(step.clause, (match.step,)))
            break
        place.act(game, match)
        place = game.mode.offer(game).exploration if rest and match.kind not in exploring.FRUITLESS else None
        if place:
            step = clause(rest.pop(0), Context(game), place, line)
    if deed and game.now is before:
        game.remember(unplayed=deed)
    elif deed and game.fight.over:  # a fight starts with nothing to repeat
        game.played(deed)
