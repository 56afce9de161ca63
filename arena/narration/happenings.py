"""Events to things worth saying: the unseen and the silent are dropped, and like events are merged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from arena.engine.dice.rolls import Rolled
from arena.engine.state import events as ev
from arena.engine.state.fighters import Tier
from arena.narration import grammar
from arena.narration.facts import Beat, beat_of
from arena.narration.sums import sums
from arena.narration.witness import Witness, doer

MERGED = (ev.Moved, ev.Waited, ev.Down, ev.Defended, ev.StatusGained, ev.StatusEnded, ev.ChangedSides)
OF_THE_ATTACK = ("actor", "weapon", "item", "prop", "power", "thing")


class Sums(NamedTuple):
    event: ev.Event
    name: str  # of whoever it concerns
    target: str  # the name of whoever was attacked
    text: str


@dataclass
class Happening:
    """An event, or several alike, with what is to be said of it."""

    event: ev.Event
    beat: Beat
    side: str  # whose turn it fell in
    sums: list[Sums] = field(default_factory=list)
    result: Beat | None = None  # what came of an attack, unless the next happening tells it
    mishap: Beat | None = None  # that an attack has caught one of its own side
    others: list[grammar.Noun] = field(default_factory=list)  # all who did it, once there are several
    reply: Beat | None = None  # what its target says back
    answered: bool = False  # its target has replied, and has no remark to add

    @property
    def beats(self) -> Iterator[Beat]:
        quoted = "social" in self.beat.facts and not self.beat.written  # by the beat's own templates
        if {"actor", "speech"} <= self.beat.slots.keys() and not quoted and hasattr(self.event, "step"):
            yield self.beat.but("cry")
        if self.beat.topic:
            yield self.beat
        if self.mishap:
            yield self.mishap
        if self.reply:
            yield self.reply
        if self.result:
            yield self.result.but("result_on_fallen") if "target=down" in self.result.facts else self.result
        if "watcher" in self.beat.slots:
            yield self.beat.but("onlooker")


def happenings(
    events: Sequence[ev.Event], witness: Witness, side: str, detail: str, silent: frozenset[str]
) -> list[Happening]:
    found: list[Happening] = []
    for at, event in enumerate(events):
        if isinstance(event, ev.TurnBegan):
            side = witness.sides[event.who]
        later = events[at + 1 :]
        unsaid = event.name in silent and not isinstance(event, ev.TurnBegan)
        if not (unsaid or witness.misses(event) or (detail != "verbose" and _overtaken(event, later))):
            found.append(_happening(event, later, witness, side, detail, _shared_roll(event, found)))
            _link(found)
        witness.see(event)
    return _merge(found)


def _overtaken(event: ev.Event, later: Sequence[ev.Event]) -> bool:
    """Whether the same turn makes it old news: needless nerve, a quitter's status, work that goes on."""
    rest = takewhile(lambda other: not isinstance(other, ev.TurnBegan), later)
    if isinstance(event, ev.Check) and event.purpose == "morale" and event.outcome.hit:
        return any(isinstance(e, ev.End) or (isinstance(e, ev.Down) and e.who == event.actor) for e in rest)
    if isinstance(event, ev.StatusGained) and later and isinstance(nerve := later[0], ev.Check):
        return nerve.purpose == "morale" and nerve.actor == event.who and not nerve.outcome.hit
    if isinstance(event, ev.PlaceChanged) and event.ended:  # smoke that clears, and is raised again
        changes = (other for other in rest if isinstance(other, ev.PlaceChanged))
        return any((e.place, e.condition.id) == (event.place, event.condition.id) for e in changes)
    return isinstance(event, ev.Worked) and any(
        isinstance(other, ev.Worked) and other.prop == event.prop for other in rest
    )


def _shared_roll(event: ev.Event, found: list[Happening]) -> Rolled | None:
    """The roll last made by the same fighter in the same deed, against someone else."""
    if not isinstance(event, ev.Attack | ev.Check):
        return None
    earlier = (
        m.event for m in reversed(found) if isinstance(m.event, ev.TurnBegan) or doer(m.event) == event.actor
    )
    last = next((e for e in earlier if isinstance(e, ev.Attack | ev.Check | ev.TurnBegan)), None)
    if isinstance(last, ev.Attack | ev.Check) and last.step == event.step and last.target != event.target:
        return last.outcome.attack
    return None


def _happening(
    event: ev.Event, later: Sequence[ev.Event], witness: Witness, side: str, detail: str, shown: Rolled | None
) -> Happening:
    beat, lost = beat_of(event, witness), 0
    happening = Happening(event, beat, side)
    if isinstance(event, ev.Attack):
        happening.result = beat.but("result", *_wound(event, later, witness))
        happening.mishap = beat.but("friendly_fire") if "friendly" in beat.facts else None
        if later and isinstance(later[0], ev.Thinned) and later[0].who == event.target:
            lost = later[0].lost
    if line := sums(event, witness.fight, detail, lost, shown):
        who = event.who if isinstance(event, ev.Healed) else doer(event)
        target = event.target if isinstance(event, ev.Attack) else None
        happening.sums.append(Sums(event, _label(who, witness), _label(target, witness), line))
    return happening


def _label(who: str | None, witness: Witness) -> str:
    noun = witness.noun(who) if who and who in witness.sides else None
    return grammar.bare(noun.short or noun.name) if noun else ""


def _wound(attack: ev.Attack, later: Sequence[ev.Event], witness: Witness) -> Iterator[str]:
    rules, target = witness.fight.rules, witness.fight[attack.target]
    if not attack.outcome.hit:
        return
    mental = bool(attack.outcome.contest.harm and attack.outcome.contest.harm.mental)
    if not rules.loss(target, attack.harm, mental):
        yield "harmless"
        return
    yield "wound"
    if attack.harm >= 2 * rules.figures.blow:
        yield "heavy"
    changes = any(
        (isinstance(event, ev.Attack) and event.harm and event.target == target.id)
        or (isinstance(event, ev.Suffered | ev.Healed) and event.who == target.id)
        for event in later
    )
    gauge = rules.gauge(target, mental)
    if not changes and target.tier is not Tier.MOB and 4 * gauge.left < gauge.full:
        yield "dire"
    elif target.id not in witness.wounded and not witness.fight.over:
        yield "first"


def _names(event: ev.Event) -> tuple[str, ...]:
    return (event.name, event.purpose) if isinstance(event, ev.Check) else (event.name,)


def _link(found: list[Happening]) -> None:
    """Let the newest happening and the one before it know of each other."""
    if len(found) < 2:
        return
    before, now = found[-2:]
    before.beat = before.beat.but(before.beat.topic, *(f"then={name}" for name in _names(now.event)))
    now.beat = now.beat.but(now.beat.topic, *(f"after={name}" for name in _names(before.event)))
    if isinstance(before.event, ev.Attack) and not before.event.outcome.hit:
        now.beat = now.beat.but(now.beat.topic, "after=miss")
    if not isinstance(now.event, ev.Thinned | ev.Down):
        return
    if isinstance(before.event, ev.Attack) and before.result and before.event.target == now.event.who:
        cause, before.result = before.result, None
    elif isinstance(before.event, ev.Thinned) and before.event.who == now.event.who and not before.event.left:
        cause, before.beat = before.beat, Beat("")
    else:
        return
    struck = ["struck"] * ("hit" in cause.facts)
    slots = {name: noun for name, noun in cause.slots.items() if name in OF_THE_ATTACK}
    facts = (fact for fact in cause.facts if not fact.startswith(("then=", "after=")))
    now.beat = now.beat.but(now.beat.topic, *facts, *struck, **slots)


def _merge(found: list[Happening]) -> list[Happening]:
    merged: list[Happening] = []
    for happening in found:
        # A turn's beginning does not part two fighters who do the same thing.
        at = next(
            (at for at in reversed(range(len(merged))) if not isinstance(merged[at].event, ev.TurnBegan)),
            None,
        )
        last = merged[at] if at is not None and merged[at].side == happening.side else None
        if last and (_join_attacks(last, happening) or _join_doers(last, happening)):
            last.sums += happening.sums
        else:
            merged.append(happening)
    _join_targets(merged)
    return merged


def _same_deed(one: ev.Attack, other: ev.Attack) -> bool:
    return one.actor == other.actor and replace(one.step, target=None) == replace(other.step, target=None)


def _join_attacks(last: Happening, happening: Happening) -> bool:
    """One fighter attacks the same foe twice in the same way."""
    first, second = last.event, happening.event
    if not (
        isinstance(first, ev.Attack) and isinstance(second, ev.Attack) and last.result and happening.result
    ):
        return False
    if not _same_deed(first, second) or first.target != second.target or last.beat.topic != "attack":
        return False
    if first.step.prop or first.step.power or first.step.words.text or "target=down" in last.beat.facts:
        return False
    pair = sorted(
        (last.result, happening.result), key=lambda beat: ("dire" in beat.facts, "wound" in beat.facts)
    )
    hits = f"hits={sum('wound' in beat.facts for beat in pair)}"
    last.beat, last.result = last.beat.but("flurry"), pair[-1].but("flurry_result", hits)
    last.event = second if second.harm else first
    return True


def _join_doers(last: Happening, happening: Happening) -> bool:
    """Several fighters do the same thing, to the same end."""
    one, other = last.event, happening.event
    if type(one) is not type(other) or "struck" in last.beat.facts | happening.beat.facts:
        return False
    if isinstance(one, ev.Attack) and isinstance(other, ev.Attack):
        slot, plain = "actor", not (one.step.prop or one.step.power or other.step.prop or other.step.power)
        alike = plain and (one.act, one.target) == (other.act, other.target) and last.beat.topic != "flurry"
        alike = alike and not (one.outcome.hit or other.outcome.hit)
    else:
        slot = "who"
        alike = isinstance(one, MERGED) and _but_who(one) == _but_who(other)
    if not alike or doer(one) == doer(other) or f"{slot}=you" in last.beat.facts | happening.beat.facts:
        return False
    last.others.append(happening.beat.slots[slot])
    if len(last.others) == 1:
        last.others.insert(0, last.beat.slots[slot])
    facts = {fact for fact in last.beat.facts & happening.beat.facts if fact != f"{slot}=person"}
    slots = {name: noun for name, noun in last.beat.slots.items() if happening.beat.slots.get(name) == noun}
    slots[slot] = grammar.together(list(dict.fromkeys(last.others)))
    last.beat = Beat("volley" if slot == "actor" else one.name, frozenset({*facts, "several"}), slots)
    last.result = None
    return True


def _but_who(event: ev.Event) -> dict[str, object]:
    return {name: value for name, value in vars(event).items() if name not in ("who", "origin", "rules")}


def _join_targets(merged: list[Happening]) -> None:
    """One throw against several foes is one attempt, with a result for each."""
    throws: list[list[Happening]] = []
    for happening in merged:
        if isinstance(attack := happening.event, ev.Attack):
            earlier = [m.event for m in throws[-1] if isinstance(m.event, ev.Attack)] if throws else []
            if earlier and all(
                e.step == attack.step and e.actor == attack.actor and e.target != attack.target
                for e in earlier
            ):
                throws[-1].append(happening)
            else:
                throws.append([happening])
        elif isinstance(happening.event, ev.TurnBegan):
            throws.append([])
    for first, *rest in (throw for throw in throws if len(throw) > 1):
        seen = [
            m.beat.slots["target"]
            for m in (first, *rest)
            if m is first or "target=hidden" not in m.beat.facts
        ]
        first.beat = first.beat.but(first.beat.topic, "several", target=grammar.together(seen))
        for happening in (first, *rest):
            happening.result = happening.result and happening.result.but("result", "several")
        for happening in rest:
            happening.beat = Beat("")
