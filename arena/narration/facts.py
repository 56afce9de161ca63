"""What a template may ask about an event, and what it may name. Any event is read from its fields alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from arena.engine.dice.contests import Outcome
from arena.engine.dice.rolls import Dice
from arena.engine.state import events as ev
from arena.engine.state.conditions import Condition
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.sheets import Item
from arena.engine.state.steps import PHYSICAL, SOCIAL, Act, Step
from arena.narration import grammar, talk, wording
from arena.narration.grammar import Noun
from arena.narration.phrases import deed, find_item
from arena.narration.witness import Witness, doer

CLOSE, ROUT = 0.5, 1.6  # margins, in standard deviations of the dice thrown
PLACES = ("place", "origin", "zone")
WORDS = (
    "fact",
    "tone",
    "how",
    "cause",
    "purpose",
    "change",
    "outcome",
    "stance",
    "text",
    "effect",
    "sort",
)  # fields that never hold an id


@dataclass
class Beat:
    """One thing to say."""

    topic: str
    facts: frozenset[str] = frozenset()
    slots: dict[str, Noun] = field(default_factory=dict)
    written: tuple[str, ...] = ()  # an author's templates, which come before the voice's

    def but(self, topic: str, *facts: str, **slots: Noun) -> Beat:
        return Beat(topic, self.facts.union(facts), self.slots | slots)


def speaks(fighter: Fighter) -> bool:
    """Whether they are surely a person, and not a beast or a machine."""
    equipped = any("unarmed" not in item.tags for item in fighter.items)
    return fighter.persona.pronoun != "it" and (fighter.named or equipped)


def _variance(dice: Dice) -> float:
    if dice.success is None:
        return (dice.keep or dice.number) * (dice.sides**2 - 1) / 12
    chance = sum(face >= dice.success for face in dice.faces) / dice.sides
    return dice.number * chance * (1 - chance)


def verdict(outcome: Outcome) -> Iterator[str]:
    contest, margin = outcome.contest, outcome.margin
    yield "hit" if outcome.hit else "miss"
    spread = (_variance(contest.attack.thrown) + _variance(contest.defence.thrown)) ** 0.5
    if outcome.attack.natural in (contest.naturals or ()):
        yield from ("natural", "rout")
    elif abs(margin) <= max(CLOSE * spread, not outcome.hit):
        yield "close"
    elif abs(margin) >= max(ROUT * spread, 2):
        yield "rout"
    if margin == 0:
        yield "tie"
    for modifier in contest.attack.modifiers + contest.defence.modifiers:
        yield _fact("with", modifier.label)


def _fact(name: str, value: object) -> str:
    return f"{name}={'_'.join(str(value).lower().split())}"


class _Gatherer:
    """Gathers one event's facts and slots."""

    def __init__(self, event: ev.Event, witness: Witness) -> None:
        self.witness, self.fight = witness, witness.fight
        self.doer = self.fight.fighters.get(doer(event) or "")
        self.facts = {
            _fact("system", self.fight.stage.system),
            *(_fact("rule", rule) for rule in event.rules),
        }
        self.slots: dict[str, Noun] = {}
        # The step goes first, so that the event's own fields have the last word.
        values = {entry.name: getattr(event, entry.name) for entry in fields(event) if entry.name != "rules"}
        for name in sorted(values, key=lambda name: not isinstance(values[name], Step)):
            self.add(name, values[name])
        people = [noun.who for noun in self.slots.values() if noun.who]
        if len(set(people)) < len(people):
            self.facts.add("self")

    def add(self, name: str, value: object) -> None:
        match value:
            case bool():
                self.facts.update([name] if value else [])
            case int():
                self.facts.add(_fact(name, value))
                self.slots[name] = Noun(grammar.number(value), "", value != 1)
            case str() if value:
                self._text(name, value)
            case Item():
                self._item(name, value)
            case Condition():
                self._status(name, value)
            case Step():
                self._step(value)
            case Outcome():
                self.facts.update(verdict(value))

    def _text(self, name: str, value: str) -> None:
        fight = self.fight
        if name in PLACES and value in fight.stage.zones:
            self.slots[name] = _scenery(fight.stage.zones[value].name)
        elif name == "prop" and value in fight.props:
            self.slots[name] = _scenery(fight.props[value].name)
            self.facts.update(_fact(name, tag) for tag in self.witness.tags[value])
        elif name == "power" and self.doer and (power := self.doer.power(value)):
            self.slots[name] = grammar.thing(power.name, as_written=True)
            self.facts.update(_fact(name, word) for word in (power.id, power.act, power.big and "big"))
        elif name not in WORDS and value in fight.fighters:
            self._person(name, fight[value])
        else:
            self.slots[name] = Noun(value, "")
            self.facts.add(_fact(name, value))

    def _person(self, name: str, fighter: Fighter) -> None:
        witness, who = self.witness, fighter.id
        self.slots[name] = witness.noun(who)
        crowd = fighter.tier is Tier.MOB and witness.members[who] > 1
        words = {
            "you": who == witness.player,
            "many": crowd,
            "named": fighter.named,
            "person": speaks(fighter) and not crowd,
            "beast": not speaks(fighter),
            "hidden": who in witness.hidden,
            "wounded": who in witness.wounded,
            "caught": who in witness.caught,
            "down": who in witness.fallen,
            "ally" if witness.sides[who] == "hero" else "foe": True,
            fighter.tier: True,
            fighter.persona.personality: True,
        }
        self.facts.update(_fact(name, word) for word, holds in words.items() if holds)

    def _item(self, name: str, item: Item) -> None:
        self.slots[name] = grammar.thing(item.name)
        self.facts.update(_fact(name, word) for word in (item.kind, *item.tags, *item.name.split()[-1:]))
        if self.doer:
            self.slots["weapon"] = grammar.held(item.name, self.witness.noun(self.doer.id))

    def _status(self, name: str, status: Condition) -> None:
        self.slots[name] = Noun(status.name, "")
        kinds = (kind for kind in ("good", "roots", "burns", "lasting", "mental") if getattr(status, kind))
        self.facts.update(_fact(name, word) for word in (status.id, *kinds))
        self.add("holder", status.holder)

    def _step(self, step: Step) -> None:
        self.facts.update((step.act, *step.how, *["social"] * (step.act in SOCIAL)))
        for name in ("target", "prop", "place", "power", "effect", "sort", "aimed"):
            self.add(name, getattr(step, name))
        if step.effect and step.others:
            self.add("other", step.others[0])
        self.add("verb", step.words.verb)
        self.facts.update(_fact("said", word) for word in re.findall(r"\w+", step.words.text))
        if step.trigger:
            self.add("watched", step.trigger.who)
            self.facts.add(_fact("cue", step.trigger.cue))
        self.slots.update(wording.slots(step.words))
        owners = [self.doer] if self.doer else []
        theirs = step.effect and step.target and self.fight[step.target].item(step.item)
        if (theirs or step.act in (Act.STEAL, Act.DISARM)) and step.target:
            owners.insert(0, self.fight[step.target])
        item = find_item(self.fight, step.item, *owners)
        self.add("item", item)
        if step.item and not item:  # the deed used it up
            self.slots["item"] = grammar.thing(re.sub(r"[-_\d]+", " ", step.item).strip())
            self.facts.add("item=spent")
        if step.effect and (theirs or step.sort):  # the item is what is wanted, and not what is wielded
            self.slots.pop("weapon", None)
        if step.act in PHYSICAL and "weapon" in self.slots and self.slots["weapon"].plural:
            self.slots["item"] = grammar.thing(grammar.plural(self.slots["item"].name))  # a mob has one each


def _scenery(name: str) -> Noun:
    return grammar.thing(name, as_written=name[:1].isupper() and grammar.bare(name) == name)


def beat_of(event: ev.Event, witness: Witness) -> Beat:
    found, fight = _Gatherer(event, witness), witness.fight
    if isinstance(event, ev.Initiative) and event.order:
        found.add("first", event.order[0])
    if isinstance(event, ev.StatusGained) and event.status.id == "prone":
        found.add("holder", fight[event.who].holder)
    if isinstance(event, ev.Ordered) and event.order:
        found.slots["deed"] = Noun(deed(event.order, fight, fight[event.who]))
    if isinstance(event, ev.Manoeuvre):
        found.slots["deed"] = Noun(deed(event.step, fight, fight[event.actor]), "")
    if isinstance(event, ev.Attack) and witness.sides[event.actor] is witness.sides[event.target]:
        found.facts.add("friendly")
    if isinstance(event, ev.Triggered) and not (
        event.condition.about or fight[event.who].has(event.condition.id)
    ):
        found.facts.add("of_place")
    if (
        isinstance(event, ev.StatusEnded)
        and fight.rules.actions(fight[event.who]) + event.status.actions <= 0
    ):
        found.facts.add("turn_lost")
    facts, slots = talk.details(event, fight)
    return Beat(event.name, frozenset(found.facts | facts), found.slots | slots)
