"""Looking about: the scene, its map, and any one thing in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from arena.engine.state.conditions import Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.engine.state.stage import Prop, Zone
from arena.engine.state.steps import Step
from arena.loading.files import shipped
from arena.narration import sheets
from arena.narration.board import doings, health, labelled, title
from arena.narration.grammar import bare, counted, head_word, sentence, singular
from arena.narration.lines import Figure, Kind, Line

WHOLE_SCENE = ("room", "scene", "place", "area", "around", "about", "here", "look")
SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])\s+")


def _info(*texts: str) -> list[Line]:
    return [Line(Kind.INFO, text) for text in texts if text.strip()]


def _sentences(text: str) -> list[str]:
    return SENTENCE_END.split(" ".join(text.split()))


def _names(text: str, thing: str) -> bool:
    return bool(re.search(rf"\b{re.escape(singular(thing.lower()))}(?:e?s)?\b", text, re.IGNORECASE))


def as_it_stands(seen: Fight, description: str) -> str:
    """An author's description, less the sentences about scenery that has since been ruined."""
    gone = [head_word(bare(prop.name)) for prop in seen.props.values() if prop.spent]
    return " ".join(each for each in _sentences(description) if not any(_names(each, name) for name in gone))


def _explained(conditions: Iterable[Condition]) -> list[str]:
    return [f"  {sentence(labelled(each))[:-1]}: {each.text}" for each in conditions if each.text]


def _with_states(name: str, states: Iterable[object]) -> str:
    listed = ", ".join(str(state) for state in states if state)
    return f"{name} ({listed})" if listed else name


def look(seen: Fight) -> list[Line]:
    here = seen.stage.zones[seen[seen.player].zone]
    lines = []
    for zone in sorted(seen.stage.zones.values(), key=lambda zone: seen.stage.distance(here.id, zone.id)):
        lines += _zone(seen, zone)
    hidden = [foe.name for foe in seen.foes(seen[seen.player]) if foe.hidden]
    goal = seen.stage.goal if not seen.over else None
    return lines + _info(
        f"Out of sight: {', '.join(hidden)}." if hidden else "", f"Your goal: {goal.text}" if goal else ""
    )


def _how_far(seen: Fight, zone: Zone) -> str:
    moves = seen.stage.distance(seen[seen.player].zone, zone.id)
    return f"{counted(moves, 'moves')} away" if moves else "you are here"


def _people(seen: Fight, zone: Zone) -> Iterator[str]:
    me = seen[seen.player]
    for other in seen.fighters.values():
        if other.zone == zone.id and other is not me and other.out != "fled":
            if other.hidden and other.side is not me.side:
                continue
            who = "ally" if other.side is me.side else other.members > 1 and other.members
            states = (each.name for each in other.conditions if not each.quiet)
            yield _with_states(other.name, [other.out] if other.out else [who, *states])


def _zone(seen: Fight, zone: Zone) -> list[Line]:
    here = [prop for prop in seen.props.values() if prop.zone == zone.id]
    props = [_with_states(prop.name, (each.name for each in prop.conditions)) for prop in here]
    loose = [item.name for where, item in seen.loose if where == zone.id]
    listed = {"Who": list(_people(seen, zone)), "Scenery": props, "Lying there": loose}
    heading = sentence(f"{zone.name} ({_how_far(seen, zone)})")
    return _info(
        f"{heading} {as_it_stands(seen, zone.description)}".rstrip(),
        *_explained(seen.places.get(zone.id, ())),
        *(f"  {label}: {', '.join(names)}." for label, names in listed.items() if names),
    )


@dataclass(frozen=True)
class Map(Figure):
    """A zone, with those that lie beyond it on the shortest ways from where the player stands."""

    name: str
    distance: str
    people: tuple[str, ...]
    ways: tuple[str, ...]
    beyond: tuple[Map, ...]
    conditions: tuple[str, ...] = ()  # each with what it does, after a colon

    def words(self) -> list[Line]:
        people, ways = ", ".join(self.people) or "empty", ", ".join(self.ways) or "nowhere"
        here = _info(
            sentence(f"{self.name}, {self.distance}: {people}. It leads to {ways}"), *self.conditions
        )
        return here + [line for branch in self.beyond for line in branch.words()]


def chart(seen: Fight) -> Map:
    stage, start = seen.stage, seen[seen.player].zone

    def branch(zone: Zone) -> Map:
        people = (*(["you"] if zone.id == start else []), *_people(seen, zone))
        ways = tuple(stage.zones[other].name for other in zone.next_to)
        beyond = [z for z in stage.zones.values() if (start, *stage.route(start, z.id))[-2:-1] == (zone.id,)]
        conditions = tuple(line.strip() for line in _explained(seen.places.get(zone.id, ())))
        return Map(zone.name, _how_far(seen, zone), people, ways, tuple(map(branch, beyond)), conditions)

    return branch(stage.zones[start])


def examine(seen: Fight, step: Step, glance: bool = False) -> list[Line]:
    """Whatever the step names. With nothing named, a glance takes in the scene."""
    if step.item and (found := _find_item(seen, step)):
        return _info(sheets.describe_item(*found))
    if step.target:
        return _person(seen, seen[step.target])
    if step.prop:
        return _prop(seen, seen.props[step.prop])
    if step.place:
        return _zone(seen, seen.stage.zones[step.place])
    if told := mention(seen, step.words.thing or step.words.text.strip("?!. ").rpartition(" the ")[2]):
        return _info(f"{told} You find no secret there.")
    if glance or not step.words.thing:
        return look(seen)
    return _info(f"You see no secret in the {step.words.thing}. `look` shows what matters here.")


def mention(seen: Fight, thing: str) -> str:
    """The author's sentence about something that is only in the prose."""
    if not thing or singular(thing.lower()) in WHOLE_SCENE:
        return ""
    texts = [seen.stage.intro, *(part.description for part in seen.stage.zones.values())]
    texts += [prop.description for prop in seen.props.values() if not prop.spent]
    texts += [fighter.persona.description for fighter in seen.fighters.values() if not fighter.hidden]
    sentences = (each for text in texts for each in _sentences(as_it_stands(seen, text)))
    found = next((each for each in sentences if _names(each, thing)), "")
    return found.replace('"', "") if found.count('"') % 2 else found


def _find_item(seen: Fight, step: Step) -> tuple[Item, Fighter | None] | None:
    holders = [seen[who] for who in (*step.targets, seen.player, *seen.fighters)]
    held = [(item, holder) for holder in holders if (item := holder.item(step.item))]
    return next(iter([*held, *((item, None) for _, item in seen.loose if item.id == step.item)]), None)


def _person(seen: Fight, who: Fighter) -> list[Line]:
    if who.id == seen.player:
        return sheets.sheet(seen).words() + _info(*_explained((*who.sheet.conditions, *who.conditions)))
    me = seen[seen.player]
    role = (
        "a bystander"
        if who.side is Side.NEUTRAL
        else f"{'an ally' if who.side is me.side else 'a foe'} ({who.tier})"
    )
    state = ", ".join(filter(None, [health(seen, who), *doings(seen, who)]))
    known = who.weakness.text if who.weakness and who.studied else ""
    unknown = who.named and who.side is me.side.other and not (who.studied or who.out or seen.stage.strict)
    return _info(
        f"{title(who)}, {role}. {as_it_stands(seen, who.persona.description)}".rstrip(),
        f"  {sentence(state)}" if state else "",
        *_explained(() if who.out else (*who.sheet.conditions, *who.conditions)),
        f"  Carrying: {', '.join(item.name for item in who.items)}." if who.items else "",
        *(f"  Power: {power.name}. {power.description}" for power in who.powers if who.phase >= power.phase),
        f"  Weakness: {known}" if known else "",
        "  Spend an action studying this foe, and you may find a weakness." if unknown else "",
    )


def _prop(seen: Fight, prop: Prop) -> list[Line]:
    uses = shipped("scenery")
    notes = [each.text for each in prop.conditions] + ([uses["spent"]] if prop.spent else [])
    notes += [
        uses["tags"][tag] for tag in prop.tags if tag in uses["tags"] and (not prop.spent or tag == "cover")
    ]
    if prop.work:
        notes.append(
            uses["done"] if prop.done else f"Actions of work still needed: {prop.work - prop.worked}."
        )
    name = _with_states(prop.name, (each.name for each in prop.conditions))
    where = sentence(f"{name}, at {seen.stage.zones[prop.zone].name}")
    return _info(
        f"{where} {'' if prop.spent else as_it_stands(seen, prop.description)}".rstrip(),
        f"  {' '.join(notes)}",
    )
