"""Carrying out what a line in a place was understood to mean."""

from __future__ import annotations

from collections.abc import Callable

from ai.reader import Reading
from ai.reader.candidates import ANIMATE
from ai.reader.exploring import Match
from arena.engine.actions import gear
from arena.engine.state.events import Gave
from arena.engine.state.steps import HOSTILE, Act, How, Step
from arena.loading.adventures import plot
from arena.loading.adventures.schema import Deed
from arena.modes.adventures import course, telling, walking
from arena.modes.adventures.story import Playthrough
from arena.narration.grammar import capital
from arena.narration.lines import YES_OR_NO, Kind, Question
from arena.session import advice, preview

NOT_HERE = "You see nothing of that kind here."


def warning(play: Playthrough, match: Match) -> Question | None:
    if (
        match.kind == "sleep"
        and play.place.bed
        and plot.night(play.spec, play.state)
        and not telling.hurt(play)
    ):
        return Question("Nobody is hurt, and a night will pass. Sleep all the same? `yes` or `no`", YES_OR_NO)
    return None


def _deed_of(play: Playthrough, match: Match) -> Deed:
    assert match.candidate
    return play.place.deeds[match.candidate.number - 1]


def act(play: Playthrough, match: Match) -> None:
    ACTIONS[match.kind](play, match)


def outline(play: Playthrough, match: Match) -> str:
    """For the preview, and for a line that was put as a question."""
    if match.candidate:
        return match.candidate.text + (
            ": not yet" if match.kind == "barred" else telling.stakes(play, _deed_of(play, match))
        )
    if match.kind == "rules":
        return preview.outline(play.game.seen, match.step)
    verbs = {
        "go": "go to",
        "greet": "talk to",
        "examine": "examine",
        "keep": "keep",
        "give": "hand over",
        "reclaim": "take back",
        "drop": "drop",
    }
    if match.subject and match.kind in verbs:
        return f"{verbs[match.kind]} {match.subject.name}"
    return {"onward": "go on", "back": "go back", "sleep": "sleep", "puzzled": "…"}.get(
        match.kind, "a look, which costs nothing"
    )


def _deed(play: Playthrough, match: Match) -> None:
    play.game.say(Kind.READING, outline(play, match))
    course.do(play, _deed_of(play, match))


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
        advice.answer(play.game, reading, match.step)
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
        play.game.say(Kind.WARNING, "You had better carry that yourself.")
    elif not match.step.target:
        play.game.say(Kind.WARNING, "To whom? Your companions will carry things for you.")
    else:
        _rules(play, match)


def _greet(play: Playthrough, match: Match) -> None:
    who = match.subject
    people = [person for person in play.place.people if person.holds(play.state.facts)]
    if who is None:
        names = ", or ".join(f"`talk to {person.name}`" for person in people)
        play.game.say(Kind.WARNING, f"To whom? {names}." if people else "Nobody here answers.")
        telling.offer(play, "Or:", [deed for deed in telling.fresh(play) if deed.topic])
        return
    said = next((person.greeting for person in people if person.id == who.id), "")
    if match.words and said:
        said = f"That gets you nowhere with {who.name}."
    telling.prose(play, said or f"{capital(who.name)} thinks it over.")
    every = [deed for deed in plot.deeds(play.spec, play.state) if deed.on == who.id]
    telling.offer(play, "You could:", telling.fresh(play, who.id) or every)
    if who.kind == "friend" and not every:
        telling.hint(play)


def _examine(play: Playthrough, match: Match) -> None:
    assert match.subject
    telling.examine(play, match.subject)


def _glance(play: Playthrough, match: Match) -> None:
    """Whatever the prose here mentions can be examined, if only to be told the same again."""
    if sentence := telling.mention(play, match.words):
        telling.prose(play, f"It is no more than it seems. {sentence}")
    else:
        play.game.say(Kind.WARNING, NOT_HERE)
        telling.bearings(play)


def _absent(play: Playthrough, match: Match) -> None:
    scenery = telling.mention(play, match.words)
    play.game.say(Kind.WARNING, "That had better stay where it is." if scenery else NOT_HERE)


def _which(play: Playthrough, match: Match) -> None:
    deeds = [deed for deed in plot.deeds(play.spec, play.state) if not deed.topic]
    telling.offer(play, "Which do you mean?", deeds)


def _puzzled(play: Playthrough, match: Match) -> None:
    subject = match.subject
    deeds = telling.fresh(play, subject.id) if subject and subject.id else []
    if match.step.act in HOSTILE and subject and subject.kind in ANIMATE:
        play.game.say(Kind.WARNING, f"You think better of trying that on {subject.name}.")
    elif subject and subject.kind == "detail":
        play.game.say(Kind.WARNING, f"That is only scenery, though you can `examine {subject.name}`.")
    elif subject and subject.kind == "item":
        play.game.say(Kind.WARNING, f"This is not the moment for that with the {subject.name}.")
    elif subject:
        play.game.say(Kind.WARNING, f"That would do no good with {subject.name}, so nothing is spent.")
    else:
        play.game.say(Kind.WARNING, "I found nothing here to do with that, so nothing is spent.")
    if deeds:
        telling.offer(play, "You could:", deeds)
    else:
        telling.ideas(play)


ACTIONS: dict[str, Callable[[Playthrough, Match], None]] = {
    "deed": _deed,
    "question": lambda play, match: advice.answer(play.game, match.reading, match.step),
    "go": walking.go,
    "onward": walking.onward,
    "back": walking.back,
    "sleep": _sleep,
    "rules": _rules,
    "keep": _keep,
    "reclaim": _reclaim,
    "give": _give,
    "greet": _greet,
    "examine": _examine,
    "glance": _glance,
    "absent": _absent,
    "which": _which,
    "puzzled": _puzzled,
    "drop": lambda play, _: play.game.say(Kind.INFO, "It is no burden, and you may want it, so you keep it."),
    "wait": lambda play, _: play.game.say(Kind.INFO, "Time passes. Nothing here will happen without you."),
    "bearings": lambda play, _: telling.bearings(play),
    "look": lambda play, _: telling.look(play),
    "barred": lambda play, match: telling.prose(play, _deed_of(play, match).barred),
    "hint": lambda play, _: telling.hint(play),
    "map": lambda play, _: telling.chart(play),
    "ideas": lambda play, _: telling.ideas(play),
}
