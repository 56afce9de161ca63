"""The one place where a typed line is given its meaning."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from ai import reader
from ai.reader import Reading, exploring
from arena.engine.flow.turns import Turn
from arena.engine.state.fight import Fight
from arena.engine.state.steps import HOSTILE, Act, How, Step
from arena.engine.state.tasks import Refusal
from arena.narration import phrases
from arena.narration.lines import Kind
from arena.session import answers, commands, ideas, interrupts, preview, questions, typed_dice
from arena.session.context import Context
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
from arena.session.mode import Exploration
from arena.session.own_lines import is_stock
from arena.session.sizes import sized

AGAIN = ("again", "g", "same again", "do it again", "once more")
OPEN_QUESTION = re.compile(
    r"(?:(?:wait|so|but|and|sorry|ok|um+)\W+)*"
    r"(wh?at|wht|why|how|hw|who|where|which|chance|odd|explain|y (did|do|does|is|was|cant)(nt)?"
    r"|(tell me|i don'?t (get|see|understand)) (why|how|what))s?\b",
    re.IGNORECASE,
)
# Too long to be a doubtful answer, as "is it a hit?" is.
CLOSED_QUESTION = re.compile(r"(do|does|did|is|are|can|could|will|would)( \S+){4}", re.IGNORECASE)
# The words that a hesitant answer may have around it: "does it hit?", "maybe 3 + 4, so 7?"
HEDGES = re.compile(
    r"\b(is|its?|was|be|does|do|did|an?|the|that|i|me|you|s?he|him|her|they|them|s|t|think|guess|say|maybe|perhaps"
    r"|probably|so|then|right|just|not|um+|uh+|er+|hm+|plus|minus|by|of|\d+)\b|\W",
    re.IGNORECASE,
)
ASKING = re.compile(r"(do|does|did|is|are|can|could|should) |.*\?\W*$", re.IGNORECASE)
SLIP = re.compile(r"(?:oops|whoops),? (\w[\w ]{0,40})[.!]?", re.IGNORECASE)
HESITANT_NO = re.compile(
    r"(?:(?:hm+|um+|er+|oh|ah|actually|wait)\W+)*(?:no|nope|nah|not yet)\b", re.IGNORECASE
)
YES_AND = re.compile(r"(?:yes|yeah|yep|ok|okay|sure)\W+(?:and|but)\W+(\w.*)", re.IGNORECASE)
LONGEST_DOUBTFUL_ANSWER = 5  # words
DECLINED = Dismiss("Nothing done, then. What do you do?", Kind.INFO)


def interpret(text: str, context: Context) -> Meaning:
    """What any text means at this prompt. It changes nothing, and reads only what the heroes can see."""
    if len(text) > reader.LONGEST_LINE:
        return Dismiss(str(reader.LineTooLong(len(text))))
    text = text.strip()
    for guess in (_command, _demanded_answer, _asked_again, _clarification, _teaching):
        if meaning := guess(text, context):
            return meaning
    if context.offer.closed:
        return Dismiss(context.offer.closed, Kind.INFO)
    if place := context.offer.exploration:
        return _in_a_place(text, context, place)
    if reply := context.reply_to_deal(text):
        return Play(reply)
    if text.isdecimal() or text.lower() == typed_dice.LEAVE_IT or reader.yes_or_no(text) is not None:
        return Dismiss("There is no question to answer just now. Say what your hero does.")
    if _is_again(text):
        return (
            weigh(context.last, context)
            if context.last
            else Dismiss("You have done nothing yet to do again.")
        )
    return (
        _pick(text, context) or _slip(text, context) or _correction(text, context) or _new_line(text, context)
    )


def _new_line(text: str, context: Context) -> Meaning:
    """A speech is not thrown away on a demand at long odds, nor a hopeless roll made without a yes."""
    meaning = weigh(reading_of(text, context), context)
    if isinstance(meaning, Play):
        first = deeds_of(meaning.reading)[0]
        if How.OFFER in first.how and first.gist.fact:  # the odds are better than the view can show
            return meaning
        if plea := _plainer(first, context.seen):
            steps = tuple(plea if step is first else step for step in meaning.reading.steps)
            return Play(replace(meaning.reading, steps=steps))
        hopeless = first.act in HOSTILE and preview.is_long_shot(context.seen, first, preview.HOPELESS)
        if (
            hopeless
            or questions.guessed_order(context, first)
            or questions.failed_order(context.seen, meaning.reading)
        ):
            return weigh(replace(meaning.reading, tentative=True), context)
    return meaning


def reading_of(text: str, context: Context) -> Reading:
    """The steps in a line that is no command, answer or correction."""
    reading, heed = answers.as_asked(context.read(text), context.seen), context.offer.heed
    return heed(context, reading) if heed else reading


def _plainer(step: Step, seen: Fight) -> Step | None:
    """The same words as a plain appeal. A demand that is typed as the game words it is left alone."""
    argued = step.words.full or step.gist.fact or (step.words.speech and step.sort == "leave")
    if step.effect != "demand" or step.sort == "terms" or not argued:
        return None
    plea = replace(step, effect=None, sort=None, item=None, place=None, others=())
    wasted = preview.is_long_shot(seen, step) and not is_stock(step, seen)
    return plea if wasted and not (preview.refusal(seen, plea) or preview.is_long_shot(seen, plea)) else None


def weigh(reading: Reading, context: Context) -> Meaning:
    """Whether a reading is played, asked about, refused, or has no deed in it."""
    reading = context.judged(reading)
    seen, deeds = context.seen, deeds_of(reading)
    if not deeds:
        return Inquire(reading)
    if reading.missing and not (seen.over or _has(seen, reading.missing, deeds[-1])):
        return Refuse(reading, _lacking(seen, reading.missing, deeds[-1]))
    if reading.unsure or reading.tentative or reading.confirm:
        pending = questions.narrowed(context, reading)
        return Refuse(reading, pending) if isinstance(pending, Refusal) else Clarify(reading, pending)
    forbidden = next(filter(None, (context.offer.forbidden.get(step.act) for step in deeds)), None)
    return Refuse(reading, forbidden) if forbidden else Play(reading)


def deeds_of(reading: Reading) -> tuple[Step, ...]:
    return tuple(step for step in reading.steps if step.is_deed)


def is_question(text: str) -> bool:
    """Whether a line asks something, where it might otherwise pass for an answer."""
    return bool(OPEN_QUESTION.match(text.strip()) or CLOSED_QUESTION.match(text.strip()))


def _asks_more(text: str, context: Context) -> bool:
    """Whether a line that is put as a question holds more than a guess: "hit points?", but not "a hit?"."""
    if not ASKING.match(text):
        return False
    for mention in context.mentions(text):
        text = text[: mention.start] + " " * (mention.end - mention.start) + text[mention.end :]
    return len(HEDGES.sub(" ", text).split()) > 1


def _is_again(text: str) -> bool:
    return text.lower().strip(".!") in AGAIN


def _command(text: str, context: Context) -> Meaning | None:
    found = commands.find(context, text)
    return Invoke(*found) if found else None


def _teaching(text: str, context: Context) -> Meaning | None:
    taught = reader.teaching(text)
    return Teach(*taught) if taught and not exploring.corrections(text, "") else None  # "sorry, I meant kick"


def _demanded_answer(text: str, context: Context) -> Meaning | None:
    """Where play waits for an answer, a line is that answer, a question to the game, or nothing."""
    quiz, stop = context.offer.quiz, context.interruption
    if quiz:
        fits = quiz.answer.accepts(context, text)
        if fits and not (is_question(text) or _asks_more(text, context)):
            return Invoke(quiz.answer, text)
        unmarked = " I took that for a question. If it is your answer, say it plainly." if fits else ""
        return _inquiry(text, context) or Dismiss(quiz.reminder + unmarked)
    if stop and stop.dice:
        if (faces := typed_dice.typed_faces(text, stop.dice)) is not None:
            return GiveDice(faces)
        return _inquiry(text, context) or Dismiss(typed_dice.impossible(stop.dice))
    if not stop:
        return None
    if OPEN_QUESTION.match(text) and (inquiry := _inquiry(text, context)):
        return inquiry
    if option := interrupts.chosen(text, stop.options, [mention.id for mention in context.mentions(text)]):
        return Choose(option)
    if option := interrupts.cued(text, stop.cues):
        return Choose(option)
    if inquiry := _inquiry(text, context):
        return inquiry
    if stop.yes_gives_the_move and context.read(text).steps[0].act not in (Act.NONE, Act.WAIT):
        return Choose("yes", then=text)
    return Dismiss("That comes first. Answer with one of the numbers.")


def _inquiry(text: str, context: Context) -> Inquire | None:
    """No deed can be done at such a prompt, so whatever is put as a question is one."""
    reading = answers.as_asked(context.read(text), context.seen)
    if all(step.act is Act.ASK for step in reading.steps):
        return Inquire(reading)
    last = reading.steps[-1]
    if reading.tentative:
        return Inquire(Reading(text, (Step(Act.ASK, last.target, order=last, topic=reader.Topic.ODDS),)))
    asks = is_question(text) or ("?" in text and len(text.split()) > LONGEST_DOUBTFUL_ANSWER)
    return Inquire(Reading(text, (Step(Act.ASK, last.target),))) if asks else None


def _asked_again(text: str, context: Context) -> Meaning | None:
    """ "No, I mean what spells do I have" is a question, and takes nothing back."""
    rest = reader.restated(text)
    return _inquiry(rest, context) if rest and is_question(rest) and not context.offer.exploration else None


def _pick(text: str, context: Context) -> Meaning | None:
    """ "Do the sign one", of the options in our question, or else of the moves that `ideas` lists."""
    seen, pending = context.seen, context.pending

    @cache
    def listed() -> Sequence[Step]:
        if pending and pending.options:
            return pending.options
        return [plan.step for plan in ideas.plans(seen)] if isinstance(seen.need, Turn) else []

    places = reader.picked(text, lambda: [phrases.command(step, seen, seen.player) for step in listed()])
    if not (steps := tuple(listed()[at] for at in places)):
        return None
    return weigh(
        Reading(text, steps[:1], unsure="act", options=steps) if steps[1:] else Reading(text, steps), context
    )


def _clarification(text: str, context: Context) -> Meaning | None:
    """An answer to our question about the last line. None means that this is a new line."""
    if (pending := context.pending) is None:
        return None
    verdict = reader.yes_or_no(text)
    if pending.unsure and (answered := context.reader.answer(text, pending, context.scene)):
        return weigh(context.ruled(answered), context)
    if verdict is False or (HESITANT_NO.match(text) and not _says_more(text, context)):
        return DECLINED
    if place := context.offer.exploration:
        return replace(clause(pending.text, context, place), asks=False) if verdict else None
    if verdict is None and (more := YES_AND.match(text)):  # what follows spells the deed out
        return _new_line(more[1], context)
    if verdict and not pending.unsure:
        return weigh(replace(pending, tentative=False, confirm=False), context)
    return Clarify(pending, pending) if verdict or text.isdigit() else None


def _says_more(text: str, context: Context) -> bool:
    return bool(context.mentions(text) or deeds_of(context.read(text)) or "?" in text or "meant" in text) or (
        len(text.split()) > LONGEST_DOUBTFUL_ANSWER + 1
    )


def _slip(text: str, context: Context) -> Meaning | None:
    """ "oops WORD" puts the word in place of the one most like it in the last line, or else corrects it."""
    if not (slip := SLIP.fullmatch(text)) or context.last is None:
        return None
    word, line = slip[1].lower(), context.last.text
    for typo in get_close_matches(word, set(re.findall(r"\w+", line.lower())) - {word}, n=1):
        mended = re.sub(rf"\b{typo}\b", word, line, flags=re.IGNORECASE)
        return Correct(context.lines_to_correct, weigh(context.before_last.read(mended), context.before_last))
    return _correction(f"I meant {word}", context)


def _correction(text: str, context: Context) -> Meaning | None:
    previous = context.last
    corrected = context.reader.correct(text, previous, context.scene, context.memory) if previous else None
    if previous is None or corrected is None:
        return None
    rearmed = any(new.item != old.item for new, old in zip(corrected.steps, previous.steps, strict=False))
    if rearmed and corrected.missing == previous.missing:
        corrected = replace(corrected, missing=None)
    return Correct(context.lines_to_correct, weigh(sized(corrected, context.seen), context.before_last))


def _has(seen: Fight, thing: str, step: Step) -> bool:
    return step.act is not Act.STEAL and any(item.name == thing for item in seen[seen.player].items)


def _lacking(seen: Fight, thing: str, step: Step) -> str:
    if step.act is Act.STEAL and step.target:
        loot = ", ".join(item.name for item in seen[step.target].items) or "nothing"
        return f"There is no {thing} to steal from {seen[step.target].name}. You could take: {loot}."
    gear = ", ".join(item.name for item in seen[seen.player].items) or "your bare hands"
    return f"You have no {thing}. You do have: {gear}."


# Between fights.


def _in_a_place(text: str, context: Context, place: Exploration) -> Meaning:
    last = context.last
    if _is_again(text):
        if last is None:
            return Dismiss("You have done nothing here yet to do again.")
        return _explore(replace(context.read(last.text), tentative=last.tentative), context, place)
    wordings = exploring.corrections(text, last.text) if last else []
    if wordings and (then := context.before_last.offer.exploration):
        for wording in wordings:
            meant = _explore(context.before_last.read(wording), context.before_last, then)
            if meant.match.definite:
                return Correct(context.lines_to_correct, meant)
    return _explore(context.read(text), context, place)


def _explore(line: Reading, context: Context, place: Exploration) -> Explore:
    first, *rest = exploring.clauses(line, place.surroundings)
    return replace(clause(first, context, place, line), rest=tuple(rest))


def clause(text: str, context: Context, place: Exploration, line: Reading | None = None) -> Explore:
    """One clause of a line, in the place where the clauses before it have left the hero."""
    text = exploring.spelled_out(text, place.surroundings, context.memory.last)
    match = exploring.match(context.read(text), place.surroundings)
    doubted = line is not None and line.tentative and match.kind in exploring.WEIGHTY
    return Explore(text, match, doubted or place.warning(match) is not None, line)
