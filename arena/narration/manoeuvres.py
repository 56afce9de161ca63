"""A manoeuvre and all that came of it, as one telling.

The attempt is told first, and its roll adds no words. Success is told by the events that follow, each of
which may draw on the attempt, so that nothing is promised that did not happen.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from arena.engine.state import events as ev
from arena.engine.state.effects import Effect
from arena.engine.state.fight import Fight
from arena.narration import effects
from arena.narration.facts import Beat
from arena.narration.happenings import Happening

NEW_DEEDS = (ev.TurnBegan, ev.Manoeuvre, ev.Attack, ev.Check, ev.Moved, ev.Sprung, ev.End)
BODILY = (ev.StatusGained, ev.Shoved, ev.ItemBroken, ev.Dropped)
LENT_FACTS = ("effect=", "sort=", "actor=", "great", "backfired")
LENT_SLOTS = ("actor", "thing", "other")


def fold(found: list[Happening], fight: Fight) -> list[Happening]:
    """The same happenings, with each one that follows from a manoeuvre or a trigger aware of its cause."""
    for at, happening in enumerate(found):
        if isinstance(happening.event, ev.Manoeuvre):
            _fold_manoeuvre(happening, happening.event, found[at + 1 :], fight)
            after = _aftermath(found[at + 2 :])  # a boss rages once the trick has been told
            found[at + 2 : at + 2 + len(after)] = sorted(
                after, key=lambda h: isinstance(h.event, ev.SecondPhase)
            )
        elif isinstance(happening.event, ev.Triggered):
            for later in _aftermath(found[at + 1 :]):
                later.beat = later.beat.but(
                    later.beat.topic, f"from={happening.event.condition.id}", "triggered"
                )
    return found


def _aftermath(later: list[Happening]) -> list[Happening]:
    return list(takewhile(lambda happening: not isinstance(happening.event, NEW_DEEDS), later))


def _fold_manoeuvre(attempt: Happening, event: ev.Manoeuvre, later: list[Happening], fight: Fight) -> None:
    if not later or not isinstance(later[0].event, ev.Attack | ev.Check):
        return
    roll, aftermath = later[0], _aftermath(later[1:])
    margin = roll.beat.facts & {"close", "rout", "with=seen_before"}
    attempt.beat = attempt.beat.but("manoeuvre", *margin)
    facts = [fact for fact in attempt.beat.facts if fact.startswith(LENT_FACTS)]
    slots = {name: noun for name, noun in attempt.beat.slots.items() if name in LENT_SLOTS}
    for happening in aftermath:
        happening.beat = happening.beat.but(happening.beat.topic, *facts, **(slots | happening.beat.slots))
    harm, roll.beat, roll.result = roll.result, Beat(""), None
    if harm and "wound" in harm.facts:  # told once it is known what hurt
        bodily = [each for each in aftermath if isinstance(each.event, BODILY)]
        [roll, *bodily][-1].result = harm.but("great_success", *facts)
    effect = effects.of(event.step, fight)
    if effect and (written := effect.success if event.success else effect.failure):
        if effect.gambit:  # its author tells only what comes of it
            attempt.result = replace(attempt.beat, written=written)
        else:
            attempt.beat = replace(attempt.beat, written=written)
        for happening in aftermath:
            happening.beat = Beat("") if event.success and _given(happening.event, effect) else happening.beat
    elif not event.success:
        attempt.result = attempt.beat.but("manoeuvre_failed")


def _given(event: ev.Event, effect: Effect) -> bool:
    """Whether it is the effect's own condition, or its prop's change, which the author's words have told."""
    given = {change.condition for change in effect.changes}
    if isinstance(event, ev.PropChanged):
        return bool(effect.gambit and effect.gambit.prop == event.prop)
    if isinstance(event, ev.PlaceChanged):
        return event.condition.id in given
    return isinstance(event, ev.StatusGained) and event.status.id in given
