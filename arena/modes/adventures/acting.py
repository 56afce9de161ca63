"""Carrying out what a line in a place was understood to mean."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ai.reader import Reading
from arena.engine.actions import gear
from arena.engine.state.events import Gave
from arena.engine.state.steps import HOSTILE, Act, How, Step
from arena.loading.adventures import plot
from arena.modes.adventures import course, hearing, telling, walking
from arena.modes.adventures.hearing import Intent
from arena.modes.adventures.story import Tale
from arena.narration.grammar import capital
from arena.narration.lines import Kind
from arena.session import advice, preview, records
from arena.session.game import Moment

SLEEP = "sleep"
NOT_HERE = "You see nothing of that kind here."
WEIGHTY = ("deed", "go", "onward", "back", "sleep", "keep", "rules")  # worth a yes when put as a question
LOOKS = ("question", "examine", "glance", "look", "bearings", "hint", "map", "ideas")  # these are no deeds


def line(tale: Tale, text: str, *, sure: bool = False) -> None:
    """With `sure`, a line that was put as a question is done without asking."""
    reading, clauses = hearing.hear(tale, text)
    game, before = tale.game, tale.game.now
    game.show([records.of_reading(reading, game.seen)])
    meant = None
    for clause in clauses:
        intent = hearing.understand(tale, clause)
        asks = reading.tentative and not sure and intent.kind in WEIGHTY
        if intent.kind not in LOOKS:
            words = intent.deed.do if intent.deed and text.isdecimal() else text  # numbers change with place
            meant = Reading(words, (intent.step,), tentative=asks)
        if intent.kind == "question":
            advice.answer(game, reading, intent.step)
        elif asks:
            confirm(tale, clause, intent)
            break
        else:
            act(tale, intent)
        if not tale.exploring or intent.kind in ("puzzled", "absent"):
            break
    if meant:
        _remember(tale, meant, before)


def agree(tale: Tale, question: Reading) -> None:
    before = tale.game.now
    act(tale, hearing.understand(tale, question.text))
    _remember(tale, question, before)


def again(tale: Tale) -> None:
    """As in a fight: the last deed typed, even if it was refused."""
    if last := tale.game.unplayed or tale.game.now.reading:
        line(tale, last.text, sure=not last.tentative)
    else:
        tale.game.say(Kind.WARNING, "You have done nothing here yet to do again.")


def _remember(tale: Tale, deed: Reading, before: Moment) -> None:
    game = tale.game
    if game.now is before:
        game.unplayed = deed
    elif not tale.story.fight:  # which starts with nothing to repeat
        game.change(reading=deed)
        game.unplayed = None


def confirm(tale: Tale, text: str, intent: Intent) -> None:
    """A yes will have the text understood afresh."""
    text = SLEEP if intent.kind == "sleep" else text
    idle = text == SLEEP and _wasted_night(tale)
    question = (
        "Nobody is hurt, and a night will pass. Sleep all the same?"
        if idle
        else f"That would be: {outline(tale, intent)}. Do it?"
    )
    tale.game.say(Kind.QUESTION, f"{question} `yes` or `no`")
    tale.game.question = Reading(text, (intent.step,))


def act(tale: Tale, intent: Intent) -> None:
    ACTIONS[intent.kind](tale, intent)


def outline(tale: Tale, intent: Intent) -> str:
    """For the toolbar, and for a line that was put as a question."""
    if intent.deed and intent.kind == "barred":
        return f"{intent.deed.do}: not yet"
    if intent.deed:
        return intent.deed.do + telling.stakes(tale, intent.deed)
    if intent.kind == "rules":
        return preview.outline(tale.game.seen, intent.step)
    verbs = {
        "go": "go to",
        "greet": "talk to",
        "examine": "examine",
        "keep": "keep",
        "give": "hand over",
        "reclaim": "take back",
        "drop": "drop",
    }
    if intent.subject and intent.kind in verbs:
        return f"{verbs[intent.kind]} {intent.subject.name}"
    return {"onward": "go on", "back": "go back", "sleep": "sleep", "puzzled": "…"}.get(
        intent.kind, "a look, which costs nothing"
    )


def _deed(tale: Tale, intent: Intent) -> None:
    assert intent.deed
    tale.game.say(Kind.READING, outline(tale, intent))
    course.do(tale, intent.deed)


def _wasted_night(tale: Tale) -> bool:
    return bool(tale.place.bed and plot.night(tale.spec, tale.state)) and not telling.hurt(tale)


def _sleep(tale: Tale, intent: Intent) -> None:
    if _wasted_night(tale) and not (tale.game.asked and tale.game.asked.text == SLEEP):
        confirm(tale, SLEEP, intent)
        return
    if tale.place.bed:
        course.sleep(tale)
        return
    beds = [place.name for place in tale.spec.places if place.bed and place.id in tale.story.trail]
    known = f" There is a bed at {' and at '.join(beds)}." if beds else ""
    tale.game.say(Kind.WARNING, f"This is no place to sleep.{known} You can try to `heal` anywhere.")


def _rules(tale: Tale, intent: Intent) -> None:
    reading = Reading(intent.step.words.text, (intent.step,))
    if intent.step.act is Act.ASK:
        advice.answer(tale.game, reading, intent.step)
    else:
        tale.game.say(Kind.READING, preview.outline(tale.game.seen, intent.step))
        tale.game.play(reading)


def _keep(tale: Tale, intent: Intent) -> None:
    assert intent.subject
    scene, key = tale.game.fight, intent.subject.id
    me = scene[scene.player]
    lying = [item for _, item in scene.loose if item.id == key]
    wanted = lying or [item for item in me.items if item.id == key and gear.borrowed(me, item)]
    steps = [Step(Act.USE, item=key, how=(How.TAKE,))] * bool(lying)
    price = scene.rules.price(me, wanted[0]) if wanted else ""
    paying = price and not {"keep", "buy"}.isdisjoint(intent.step.words.text.lower().split())
    steps += [Step(Act.USE, item=key, how=(How.BUY,))] * bool(paying)
    if steps:
        tale.game.play(Reading(intent.step.words.text, tuple(steps)))
    else:
        tale.game.say(Kind.INFO, "You have that already.")
    if price and not paying:
        telling.loot(tale)


def _reclaim(tale: Tale, intent: Intent) -> None:
    assert intent.subject
    scene = tale.game.fight.copy()
    me, friend = scene[scene.player], scene[intent.step.target or ""]
    item = friend.item(intent.subject.id)
    if item and not gear.natural(item):
        gear.remove(friend, item)
        me.items += (replace(item, owner=me.id) if item.owner == friend.id else item,)
        tale.game.change(fight=scene)
        tale.game.show([Gave(friend.id, me.id, item, rules=(scene.rules.cite("checks"),))])
        tale.game.say(Kind.INFO, f"You have the {item.name}.")
    else:
        tale.game.say(Kind.WARNING, f"That is part of {friend.name}.")


def _give(tale: Tale, intent: Intent) -> None:
    if any(item.id == intent.step.item for item in tale.spec.items):
        tale.game.say(Kind.WARNING, "You had better carry that yourself.")
    elif not intent.step.target:
        tale.game.say(Kind.WARNING, "To whom? Your companions will carry things for you.")
    else:
        _rules(tale, intent)


def _greet(tale: Tale, intent: Intent) -> None:
    who = intent.subject
    people = [person for person in tale.place.people if person.holds(tale.state.facts)]
    if who is None:
        names = ", or ".join(f"`talk to {person.name}`" for person in people)
        tale.game.say(Kind.WARNING, f"To whom? {names}." if people else "Nobody here answers.")
        telling.offer(tale, "Or:", [deed for deed in telling.fresh(tale) if deed.topic])
        return
    said = next((person.greeting for person in people if person.id == who.id), "")
    if intent.words and said:
        said = f"That gets you nowhere with {who.name}."
    telling.prose(tale, said or f"{capital(who.name)} thinks it over.")
    every = [deed for deed in plot.deeds(tale.spec, tale.state) if deed.on == who.id]
    telling.offer(tale, "You could:", telling.fresh(tale, who.id) or every)
    if who.kind == "friend" and not every:
        telling.hint(tale)


def _examine(tale: Tale, intent: Intent) -> None:
    assert intent.subject
    telling.examine(tale, intent.subject)


def _glance(tale: Tale, intent: Intent) -> None:
    """Whatever the prose here mentions can be examined, if only to be told the same again."""
    if sentence := telling.mention(tale, intent.words):
        telling.prose(tale, f"It is no more than it seems. {sentence}")
    else:
        tale.game.say(Kind.WARNING, NOT_HERE)
        telling.bearings(tale)


def _absent(tale: Tale, intent: Intent) -> None:
    scenery = telling.mention(tale, intent.words)
    tale.game.say(Kind.WARNING, "That had better stay where it is." if scenery else NOT_HERE)


def _which(tale: Tale, intent: Intent) -> None:
    deeds = [deed for deed in plot.deeds(tale.spec, tale.state) if not deed.topic]
    telling.offer(tale, "Which do you mean?", deeds)


def _puzzled(tale: Tale, intent: Intent) -> None:
    subject = intent.subject
    deeds = telling.fresh(tale, subject.id) if subject and subject.id else []
    if intent.step.act in HOSTILE and subject and subject.kind in hearing.ANIMATE:
        tale.game.say(Kind.WARNING, f"You think better of trying that on {subject.name}.")
    elif subject and subject.kind == "detail":
        tale.game.say(Kind.WARNING, f"That is only scenery, though you can `examine {subject.name}`.")
    elif subject and subject.kind == "item":
        tale.game.say(Kind.WARNING, f"This is not the moment for that with the {subject.name}.")
    elif subject:
        tale.game.say(Kind.WARNING, f"That would do no good with {subject.name}, so nothing is spent.")
    else:
        tale.game.say(Kind.WARNING, "I found nothing here to do with that, so nothing is spent.")
    if deeds:
        telling.offer(tale, "You could:", deeds)
    else:
        telling.ideas(tale)


ACTIONS: dict[str, Callable[[Tale, Intent], None]] = {
    "deed": _deed,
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
    "drop": lambda tale, _: tale.game.say(Kind.INFO, "It is no burden, and you may want it, so you keep it."),
    "wait": lambda tale, _: tale.game.say(Kind.INFO, "Time passes. Nothing here will happen without you."),
    "bearings": lambda tale, _: telling.bearings(tale),
    "look": lambda tale, _: telling.look(tale),
    "barred": lambda tale, intent: telling.prose(tale, intent.deed.barred if intent.deed else ""),
    "hint": lambda tale, _: telling.hint(tale),
    "map": lambda tale, _: telling.chart(tale),
    "ideas": lambda tale, _: telling.ideas(tale),
}
