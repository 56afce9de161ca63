"""Carrying out what a line in a place was understood to mean."""

from __future__ import annotations

from collections.abc import Callable

from ai.reader import Reading
from ai.reader.exploring import Match
from ai.reader.exploring.matcher import PROSE
from ai.reader.exploring.vocabulary import listed, remark_table, stems, tokens
from arena.engine.actions import gear
from arena.engine.dice.odds import chances
from arena.engine.state.events import Gave
from arena.engine.state.steps import SOCIAL, Act, How, Step
from arena.loading.adventures import plot
from arena.loading.adventures.schema import Attempt, Deed
from arena.modes.adventures import course, rolls, scenery, talking, telling, walking
from arena.modes.adventures.story import Playthrough
from arena.narration import retelling
from arena.narration.grammar import capital, quoted
from arena.narration.lines import YES_OR_NO, Kind, Question
from arena.session import answers, preview

ANSWERS = ("examine", "look", "bearings", "hint", "map", "choices")  # to a question that the reader knows
LONG_ODDS = 0.15
OUTLINES = {
    "onward": "go on",
    "back": "go back",
    "sleep": "sleep",
    "gather": "take what is lying here",
    "declined": "leave that undone",
    "futile": "that cannot work here",
    "fiddle": "…",
    "puzzled": "…",
    "flourish": "…",
    "aside": "…",
}


def warning(play: Playthrough, match: Match) -> Question | None:
    if match.weak:
        return Question(f"Do you mean: {outline(play, match)}? `yes`, or say it another way.", YES_OR_NO)
    if match.kind == "deed" and _is_reckless(play, match):
        return Question(f"Long odds, and a fight if it fails: {outline(play, match)}. Do it?", YES_OR_NO)
    if (
        match.kind == "sleep"
        and play.place.bed
        and plot.night(play.spec, play.state)
        and not telling.hurt(play)
    ):
        return Question("Nobody is hurt, and a night will pass. Sleep all the same? `yes` or `no`", YES_OR_NO)
    return None


def _is_reckless(play: Playthrough, match: Match) -> bool:
    """An idea's odds were in no list, so the player has not seen them."""
    deed, helper = _deed_of(play, match), match.helper and match.helper.id
    if not (isinstance(deed, Attempt) and deed.failed.fight) or match.fact:
        return False
    return chances(rolls.plan(play.game.fight, deed, helper).contests[0]).hit < LONG_ODDS


def _deed_of(play: Playthrough, match: Match) -> Deed:
    assert match.candidate
    return play.place.choices[match.candidate.number - 1]


def act(play: Playthrough, match: Match) -> None:
    if match.step.topic and match.kind in ANSWERS:
        play.game.show([{"event": "answer", "topic": match.step.topic}])
    ACTIONS[match.kind](play, match)


def outline(play: Playthrough, match: Match) -> str:
    """For the preview, and for a line that was put as a question."""
    if match.candidate and match.kind == "barred":
        return f"{match.candidate.text}: not yet"
    if match.kind == "deed":
        known = match.subject and match.fact and play.knows(match.subject.id, match.fact.id)
        return _wording(play, match, leverage=bool(known))
    if match.kind == "rules":
        return preview.outline(play.game.seen, match.step)
    if match.kind == "remark" and match.remark == "refusal":
        return OUTLINES["declined"]
    if match.kind == "remark" and "gesture" in remark_table()[match.remark]:
        return OUTLINES["flourish"]
    verbs = {
        "remark": "talk to",
        "go": "go to",
        "greet": "talk to",
        "fact": "talk to",
        "examine": "examine",
        "keep": "keep",
        "give": "hand over",
        "reclaim": "take back",
        "drop": "drop",
    }
    if match.subject and match.kind in verbs:
        return f"{verbs[match.kind]} {match.subject.name}"
    return OUTLINES.get(match.kind, "a look, which costs nothing")


def _wording(play: Playthrough, match: Match, leverage: bool) -> str:
    deed, helper = _deed_of(play, match), match.helper
    words = deed.do
    if isinstance(deed, Attempt):
        words = f"{play.place.obstacles[deed.obstacle].aim} {telling.manner(play, deed)}"
    if match.stake:
        words += f": the {match.stake.name}"
    if helper and not deed.by:
        words = f"have {helper.name} {words}"
    return words + telling.stakes(play, deed, helper and helper.id, leverage)


def _deed(play: Playthrough, match: Match) -> None:
    deed, who, fact = _deed_of(play, match), match.subject, match.fact
    play.game.say(Kind.READING, _wording(play, match, leverage=fact is not None))
    if deed.roll and not match.helper:
        _say_back(play, match)
    if who and fact and not play.setup.strict:
        talking.learn(play, who.id, fact.id, fact.text)
    if match.helper and not (deed.by or deed.roll or deed.fight):
        telling.prose(play, f"{capital(match.helper.name)} sees to it.")
    course.do(play, deed, match.helper and match.helper.id, fact is not None, match.stake and match.stake.id)


def _say_back(play: Playthrough, match: Match) -> None:
    """An idea is told in the player's own words, before the dice say what comes of it."""
    text = match.reading.text
    if len(text.split()) < PROSE or (match.candidate and tokens(text) == tokens(match.candidate.text)):
        return
    spoken = bool(match.candidate and match.candidate.acts & SOCIAL)
    if told := telling.retold(play, match):
        telling.prose(
            play,
            told.tried if not spoken or told.deed.split()[0] in retelling.listed("swaying") else told.done,
        )
    elif spoken and (match.step.words.speech == text or text[:1].isupper()) and tokens(text)[0] != "i":
        telling.prose(play, quoted(text.strip('"“”')))


def _sleep(play: Playthrough, match: Match) -> None:
    if play.place.bed:
        course.sleep(play)
        return
    beds = [place.name for place in play.spec.places if place.bed and place.id in play.story.trail]
    known = f" There is a bed at {' and at '.join(beds)}." if beds else ""
    play.game.say(Kind.WARNING, f"This is no place to sleep.{known} You can try to `heal` anywhere.")


def _rules(play: Playthrough, match: Match) -> None:
    reading = Reading(match.step.words.text, (match.step,))
    if match.step.act is Act.ASK:
        answers.answer(play.game, reading, match.step)
    else:
        play.game.say(Kind.READING, preview.outline(play.game.seen, match.step))
        play.game.play(reading)


def _keep(play: Playthrough, match: Match) -> None:
    assert match.subject
    scene, key = play.game.fight, match.subject.id
    me = scene[scene.player]
    lying = [item for _, item in scene.loose if item.id == key]
    wanted = lying or [item for item in me.items if item.id == key and gear.borrowed(me, item)]
    steps = [Step(Act.USE, item=key, how=(How.TAKE,))] if lying else []
    price = scene.rules.price(me, wanted[0]) if wanted else ""
    paying = price and not {"keep", "buy"}.isdisjoint(match.step.words.text.lower().split())
    steps += [Step(Act.USE, item=key, how=(How.BUY,))] if paying else []
    if steps:
        play.game.play(Reading(match.step.words.text, tuple(steps)))
    else:
        play.game.say(Kind.INFO, "You have that already.")
    if price and not paying:
        telling.loot(play)


def _gather(play: Playthrough, match: Match) -> None:
    """What lies loose is taken, and so is what a deed gives freely. One with a risk is only offered."""
    lying = [item for _, item in play.game.fight.loose if stems(item.name).isdisjoint(match.words)]
    deeds = [deed for deed in telling.fresh(play) if tokens(deed.do)[0] in listed("keeping")]
    if lying:
        steps = tuple(Step(Act.USE, item=item.id, how=(How.TAKE,)) for item in lying)
        play.game.play(Reading(match.reading.text, steps))
    elif not deeds:
        play.game.say(Kind.INFO, "Nothing here is lying about for the taking.")
    free = [deed for deed in deeds if not (deed.roll or deed.fight or deed.end or deed.go or deed.lose)]
    for deed in (deed for deed in free if stems(deed.do).isdisjoint(match.words)):
        course.do(play, deed)
    telling.offer(play, "You could:", [deed for deed in deeds if deed not in free])


def _reclaim(play: Playthrough, match: Match) -> None:
    assert match.subject
    scene = play.game.fight
    me, friend = scene[scene.player], scene[match.step.target or ""]
    item = friend.item(match.subject.id)
    if item and not gear.natural(item):
        play.game.change(fight=course.restaged(play, play.party.passed(item.id, friend.id, me.id)))
        play.game.show([Gave(friend.id, me.id, item, rules=(scene.rules.cite("checks"),))])
        play.game.say(Kind.INFO, f"You have the {item.name}.")
    else:
        play.game.say(Kind.WARNING, f"That is part of {friend.name}.")


def _give(play: Playthrough, match: Match) -> None:
    if any(item.id == match.step.item for item in play.spec.items):
        play.game.say(Kind.WARNING, "The story needs that in your own hands.")
    elif not match.step.target:
        play.game.say(Kind.WARNING, "To whom? Your companions will carry things for you.")
    else:
        _rules(play, match)


def _examine(play: Playthrough, match: Match) -> None:
    assert match.subject
    telling.examine(play, match.subject)


def _which(play: Playthrough, match: Match) -> None:
    telling.offer(play, "Which do you mean?", (play.place.choices[each.number - 1] for each in match.options))


ACTIONS: dict[str, Callable[[Playthrough, Match], None]] = {
    "deed": _deed,
    "question": lambda play, match: answers.answer(play.game, match.reading, match.step),
    "go": walking.go,
    "onward": walking.onward,
    "back": walking.back,
    "sleep": _sleep,
    "rules": _rules,
    "keep": _keep,
    "gather": _gather,
    "reclaim": _reclaim,
    "give": _give,
    "greet": talking.greet,
    "remark": talking.reply,
    "aside": talking.aside,
    "fact": talking.answer,
    "declined": talking.decline,
    "fiddle": scenery.fiddle,
    "futile": scenery.futile,
    "examine": _examine,
    "glance": scenery.glance,
    "gone": scenery.gone,
    "absent": scenery.absent,
    "which": _which,
    "puzzled": scenery.puzzled,
    "flourish": scenery.puzzled,
    "drop": lambda play, _: play.game.say(
        Kind.INFO, "It is no burden, and may be wanted, so it stays in your kit."
    ),
    "wait": lambda play, _: play.game.say(Kind.INFO, "Time passes. Nothing here will happen without you."),
    "bearings": lambda play, _: telling.bearings(play),
    "look": lambda play, _: telling.look(play),
    "barred": lambda play, match: telling.prose(play, _deed_of(play, match).barred),
    "hint": lambda play, _: telling.hint(play),
    "map": lambda play, _: telling.chart(play),
    "choices": lambda play, _: telling.ideas(play, solutions=False),
}
