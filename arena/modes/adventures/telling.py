"""What the player is shown between fights: the place, its things, the map, and what there is to try."""

from __future__ import annotations

import re
from collections.abc import Iterable

from arena.engine.actions import gear
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.adventures import plot, search
from arena.loading.adventures.schema import Deed, Exit, Note
from arena.modes.adventures import rolls, scenes
from arena.modes.adventures.story import Tale
from arena.modes.adventures.words import Subject, stems
from arena.narration import board, looks
from arena.narration.grammar import capital
from arena.narration.lines import Kind
from arena.session import preview


def prose(tale: Tale, *texts: str) -> None:
    tale.game.say_prose(Kind.STORY, "\n\n".join(texts))


def fitting(tale: Tale, notes: Iterable[Note]) -> list[str]:
    return [note.text for note in notes if note.holds(tale.state.facts)]


def description(tale: Tale) -> str:
    return " ".join([tale.place.description, *fitting(tale, tale.place.notes)])


def heading(tale: Tale, in_full: bool) -> None:
    tale.game.say(Kind.HEADING, capital(tale.place.name))
    prose(tale, description(tale) if in_full else "")


def look(tale: Tale) -> None:
    heading(tale, in_full=True)
    bearings(tale)


def bearings(tale: Tale) -> None:
    """Who and what is here, and the ways on: always shown, so that nothing has to be guessed."""
    scene = tale.game.fight
    others = [fighter for fighter in scene.fighters.values() if fighter.id != scene.player]
    lists = {
        "Here": [f.name + " (with you)" * (f.side is Side.HERO) for f in others],
        "Things": [prop.name for prop in scene.props.values()]
        + ["somewhere to `sleep`"] * bool(tale.place.bed),
        "Ways": [_way(tale, way) for way in scenes.ways(tale.setting, tale.state)],
    }
    for label, names in lists.items():
        tale.game.say(Kind.INFO, f"{label}: {', '.join(names)}." if names else "")


def _way(tale: Tale, way: Exit) -> str:
    name = tale.spec.place(way.go).name
    return (f"`{way.aliases[0]}` to {name}" if way.aliases else f"`{name}`") + " (barred)" * (
        not way.holds(tale.state.facts)
    )


def chart(tale: Tale) -> None:
    say, trail = tale.game.say, tale.story.trail
    say(Kind.INFO, "Where you have been. `go to` any of these walks you there:")
    for place in (place for place in tale.spec.places if place.id in trail):
        ways = scenes.ways(tale.setting, tale.state._replace(place=place.id))
        onward = ", ".join(
            _way(tale, way).replace("`", "")
            + " (new)" * (way.go not in trail and way.holds(tale.state.facts))
            for way in ways
        )
        here = " (you are here)" * (place is tale.place) + " (a bed)" * bool(place.bed)
        say(Kind.INFO, f"  {capital(place.name)}{here}: {onward or 'no way out that you can see'}.")


def offer(tale: Tale, opening: str, deeds: Iterable[Deed]) -> None:
    """A deed's number is its place in the file, so that it never shifts under the player's fingers."""
    rows = [f"  {tale.place.deeds.index(deed) + 1}) `{deed.do}`{stakes(tale, deed)}" for deed in deeds]
    for row in [opening, *rows] if rows else []:
        tale.game.say(Kind.INFO, row)


def stakes(tale: Tale, deed: Deed) -> str:
    if deed.roll:
        return f" ({preview.chance(rolls.plan(tale.game.fight, deed))})"
    return f" (a fight{', from hiding' * deed.hidden})" if deed.fight else " (an ending)" * bool(deed.end)


def fresh(tale: Tale, subject: str | None = None) -> list[Deed]:
    """The deeds on offer, without the talk that has been heard already."""
    return [
        deed
        for deed in plot.deeds(tale.spec, tale.state)
        if subject in (None, deed.on) and (deed.do not in tale.story.heard or deed.roll or deed.fight)
    ]


def ideas(tale: Tale) -> None:
    offer(tale, "You could try, by number or in your own words:", fresh(tale))
    new = [way for way in plot.exits(tale.spec, tale.state) if way.go not in tale.story.trail]
    if new:
        tale.game.say(Kind.INFO, f"You have not yet gone {', or '.join(_way(tale, way) for way in new)}.")
    elif not fresh(tale):
        tale.game.say(Kind.INFO, "There is nothing new here. `map` shows the ways, and `hint` the next step.")


def hint(tale: Tale) -> None:
    if hints := fitting(tale, tale.spec.hints):
        tale.game.say(Kind.INFO, " ".join(hints[0].split()))
    elif way := search.way_out(tale.spec, tale.state):
        tale.game.say(Kind.INFO, f"Try `{way[0].line}`.")
    wounds(tale)


def hurt(tale: Tale) -> list[Fighter]:
    return [f for f in scenes.party(tale.setting, tale.game.fight) if f.harm or f.strain or f.statuses]


def wounds(tale: Tale) -> None:
    scene, patients = tale.game.fight, hurt(tale)
    states = [
        ", ".join([f"{f.name}: {board.health(scene, f, plain=True)}", *(s.name for s in f.statuses)])
        for f in patients
    ]
    cures = [
        *filter(None, (_cure(scene, patient) for patient in patients)),
        "`sleep`" if tale.place.bed else "find a bed",
    ]
    if patients:
        tale.game.say(Kind.INFO, f"{capital('; '.join(states))}. Wounds carry over: {', or '.join(cures)}.")


def _cure(scene: Fight, patient: Fighter) -> str:
    try:
        plan = preview.planned(scene, Step(Act.HEAL, patient.id))
    except Refusal:
        return ""
    return f"`heal {'myself' if patient.id == scene.player else patient.name}` ({preview.chance(plan)})"


def loot(tale: Tale) -> None:
    """Whatever the hero holds of another's, and whatever lies here that beats their own gear."""
    scene = tale.game.fight
    me, rows = scene[scene.player], []
    held = [item for item in me.items if gear.borrowed(me, item)]
    for item in [*held, *(item for _, item in scene.loose if _better(scene, item))]:
        worth = [f"{item.bonus:+} to {', '.join(item.serves)}"] * bool(item.bonus and item.serves)
        price = scene.rules.price(me, item)
        terms = "; ".join(
            [*worth, *(f"{name} {n}" for name, n in item.figures.items()), *filter(None, [price])]
        )
        if price or item not in held:
            rows.append(f"`{'keep' if price else 'take'} the {item.name}` ({terms})")
    if rows:
        rule = scene.rules.cite("steal")
        tale.game.say(Kind.INFO, f"Spoils, which otherwise stay here (`rules {rule}`): {', or '.join(rows)}.")


def _better(scene: Fight, item: Item) -> bool:
    me, worth = scene[scene.player], scene.rules.worth
    rivals = (own for own in me.items if own.tags[:1] == item.tags[:1])
    return worth(item) > max(map(worth, rivals), default=0)


def examine(tale: Tale, subject: Subject) -> None:
    seen = tale.game.seen
    if subject.kind == "place" and subject.id == tale.place.id:
        look(tale)
    elif subject.kind == "place":
        way = next((w for w in scenes.ways(tale.setting, tale.state) if w.go == subject.id), None)
        shut = way.barred if way and not way.holds(tale.state.facts) else ""
        prose(tale, shut or f"You would see more of {subject.name} by going there.")
    elif subject.kind == "item":
        tale.game.show(looks.examine(seen, Step(Act.ASK, item=subject.id)))
    elif subject.kind == "friend":
        tale.game.show(looks.examine(seen, Step(Act.ASK, target=subject.id)))
    else:
        prose(tale, subject.description or f"You see nothing more in {subject.name} than you did at first.")
    offer(tale, "You could:", fresh(tale, subject.id))


def mention(tale: Tale, wanted: frozenset[str]) -> str:
    """The sentence of the prose here that has most of these words, if any has one."""
    scene, done = tale.game.fight, [deed for deed in tale.place.deeds if deed.do in tale.story.heard]
    texts = [description(tale), *(deed.text for deed in done), *(e.text for e in tale.place.arrivals)]
    texts += [tale.spec.intro] * (tale.place.id == plot.start(tale.spec, scene.player).place)
    texts += [prop.description for prop in scene.props.values()]
    texts += [fighter.persona.description for fighter in scene.fighters.values()]
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[.!?]\")\s+", " ".join(" ".join(texts).split()))
    best = max(sentences, key=lambda sentence: len(wanted & stems(sentence)))
    whole = best.replace('"', "") if best.count('"') % 2 else best  # it may be part of a longer speech
    return whole if wanted & stems(best) else ""
