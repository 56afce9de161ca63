"""The player's view of a fight, in the reader's terms."""

from ai.reader import Effect, Person, Scene, Thing
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.narration.effects import cues


def for_reader(seen: Fight) -> Scene:
    me = seen[seen.player]
    return Scene(
        me=_person(seen, me),
        people=tuple(_person(seen, other) for other in seen.fighters.values() if other is not me),
        props=tuple(
            Thing(p.id, p.name, p.aliases, p.tags, p.zone, p.description) for p in seen.props.values()
        ),
        places=tuple(
            Thing(z.id, z.name, z.aliases, description=z.description) for z in seen.stage.zones.values()
        ),
        loose=tuple(_item(item, zone) for zone, item in seen.loose),
        attributes=seen.rules.attributes,
        skills=tuple(dict.fromkeys([*seen.rules.skills, *me.sheet.skills])),
        fighting=not seen.over,
        effects=tuple(Effect(e.id, e.acts, cues(e), e.sort) for e in seen.stage.offered),
    )


def _person(seen: Fight, fighter: Fighter) -> Person:
    gauge = seen.rules.gauge(fighter)
    states = {"hidden": fighter.hidden, "held": fighter.holder, "covered": fighter.cover}
    return Person(
        id=fighter.id,
        name=fighter.name,
        friend=fighter.side is not seen[seen.player].side.other,
        tier=fighter.tier,
        aliases=fighter.persona.aliases,
        pronoun=fighter.persona.pronoun,
        items=tuple(map(_item, fighter.items)),
        powers=tuple(Thing(power.id, power.name, power.aliases, (power.act,)) for power in fighter.powers),
        zone=fighter.zone,
        count=fighter.members,
        health=gauge.left / gauge.full if gauge.full else 1.0,
        states=(*(status.id for status in fighter.conditions), *(word for word, so in states.items() if so)),
        down=bool(fighter.out),
        description=fighter.persona.description,
        neutral=fighter.side is Side.NEUTRAL,
    )


def _item(item: Item, zone: str | None = None) -> Thing:
    return Thing(item.id, item.name, item.aliases, item.tags, zone)
