"""One typed line, from the prompt to a reply: a command, an answer, a correction or a deed."""

from __future__ import annotations

from dataclasses import replace

from ai import reader
from ai.reader import Reading
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, Act, Step
from arena.narration.lines import Kind
from arena.session import advice, commands, interrupts, preferences, preview, questions, records
from arena.session.game import Game, Output
from arena.session.scenes import for_reader

AGAIN = ("again", "g", "same again", "do it again", "once more")


def start(game: Game) -> list[Output]:
    game.script.open(game)
    game.script.review(game)
    interrupts.ask(game)
    return game.reply()


def submit(game: Game, text: str) -> list[Output]:
    if len(text) > reader.LONGEST_LINE:
        game.say(Kind.WARNING, str(reader.LineTooLong(len(text))))
        return game.reply()
    text, game.places = text.strip(), []
    if text:
        hear(game, text)
        game.script.review(game)
    if not (game.done or game.errand):  # whoever runs an errand asks after it
        interrupts.ask(game)
    return game.reply(text)


def hear(game: Game, text: str) -> None:
    question = game.asked = game.question
    game.question = None
    if game.script.hear(game, text):
        return
    if found := commands.find(game, text):
        game.question = question
        found[0].run(game, found[1])
    elif interrupts.hear(game, text) or (question and _settle(game, question, text)):
        return
    elif taught := reader.teaching(text):
        game.preferences = preferences.change(game.profile, game.preferences, taught=dict([taught]))
        game.say(Kind.INFO, f"From now on, “{taught[0]}” means “{taught[1]}”.")
    elif text.isdecimal() or text.lower() == interrupts.LEAVE_IT or reader.yes_or_no(text) is not None:
        game.say(Kind.WARNING, "There is no question to answer just now. Say what your hero does.")
    elif is_again(text):
        _again(game)
    elif not _correct(game, text):
        consider(game, game.read(text))


def _settle(game: Game, question: Reading, text: str) -> bool:
    """Take the line as an answer to our question, unless it is a new line."""
    verdict = reader.yes_or_no(text)
    if question.unsure and (answered := reader.answer(text, question, for_reader(game.seen))):
        consider(game, answered)
    elif verdict is False:
        game.say(Kind.INFO, "Nothing done, then. What do you do?")
    elif verdict and not question.unsure:
        consider(game, replace(question, tentative=False, confirm=False))
    elif verdict or text.isdigit():
        questions.ask(game, question)
    else:
        return False
    return True


def is_again(text: str) -> bool:
    return text.lower().strip(".!") in AGAIN


def _again(game: Game) -> None:
    if last := game.unplayed or game.now.reading:
        consider(game, last)
    else:
        game.say(Kind.WARNING, "You have done nothing yet to do again.")


def _correct(game: Game, text: str) -> bool:
    """After "no, I meant the imp", the last line is taken back and played as meant, on the same dice."""
    previous = game.unplayed or game.now.reading
    corrected = reader.correct(text, previous, for_reader(game.seen), game.memory) if previous else None
    if previous is None or corrected is None:
        return False
    rearmed = any(new.item != old.item for new, old in zip(corrected.steps, previous.steps, strict=False))
    if rearmed and corrected.missing == previous.missing:
        corrected = replace(corrected, missing=None)
    if not game.unplayed:
        since = next((n for n, m in enumerate(reversed(game.past), 1) if m.reading is not previous), 0)
        game.show([{"event": "undo", "lines": game.undo(since)}])
        game.say(Kind.INFO, "Taken back.")
    consider(game, corrected)
    return True


def consider(game: Game, reading: Reading) -> None:
    """Act on a reading, or ask about it. Whatever is not played costs nothing."""
    seen = game.seen
    game.show([records.of_reading(reading, seen)])
    deeds = tuple(step for step in reading.steps if step.act not in (Act.ASK, Act.NONE))
    asked = [step for step in reading.steps if step.act is Act.ASK]
    for step in asked:
        if not game.script.take(game, step):
            advice.answer(game, reading, step)
    if deeds:
        game.unplayed = reading  # until `play` finds that it changed something
    if not deeds:
        if not asked:
            game.say(Kind.WARNING, "I found nothing for your hero to do in that, so nothing is spent.")
            advice.ideas(game)
    elif reading.missing and not seen.over:
        game.say(Kind.WARNING, _lacking(seen, reading.missing, deeds[-1]))
    elif reading.unsure or reading.tentative or reading.confirm:
        questions.ask(game, reading)
    else:
        reading = replace(reading, steps=deeds)
        game.say(Kind.READING, _read_back(seen, reading))
        game.play(reading)


def _read_back(seen: Fight, reading: Reading) -> str:
    """How the line was taken. A refusal speaks for itself."""
    first, last = reading.steps[0], reading.steps[-1]
    if len(reading.steps) == 1 and preview.refusal(seen, first):
        return ""
    notes = {
        "the obvious foe": reading.assumed and last.act in HOSTILE,
        "long odds: `hint` may know better": first.act in HOSTILE and preview.is_long_shot(seen, first),
    }
    return preview.outline_all(seen, reading) + "".join(f" ({note})" for note, so in notes.items() if so)


def _lacking(seen: Fight, thing: str, step: Step) -> str:
    if step.act is Act.STEAL and step.target:
        loot = ", ".join(item.name for item in seen[step.target].items) or "nothing"
        return f"There is no {thing} to steal from {seen[step.target].name}. You could take: {loot}."
    gear = ", ".join(item.name for item in seen[seen.player].items) or "your bare hands"
    return f"You have no {thing}. You do have: {gear}."
