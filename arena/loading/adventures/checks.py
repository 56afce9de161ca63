"""What can be wrong between the parts of an adventure: ids that lead nowhere, and stories that stick."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from functools import partial
from typing import TYPE_CHECKING

from arena import rulesets
from arena.loading import character_checks, files, scene_checks, vocabulary
from arena.loading.adventures import plot
from arena.loading.adventures.search import MOST_STATES, Search
from arena.loading.parsing import examine
from arena.loading.problems import Problem, Where, repeated, unknown
from arena.loading.schema import CharacterSpec, HeroFile
from arena.loading.spelling import quoted, typo_for

if TYPE_CHECKING:
    from arena.loading.adventures.schema import (
        AdventureFile,
        Aside,
        Battle,
        Conditional,
        Effect,
        Obstacle,
        Place,
    )

STEPS_SHOWN = 12


def adventure(spec: AdventureFile) -> Iterator[Problem]:
    yield from unknown(("rules",), spec.rules, rulesets.names(), "a ruleset")
    for key in ("places", "endings"):
        if not getattr(spec, key):
            yield Problem((key,), f"an adventure needs {key}. Add one under [[{key}]].")
    for key in ("places", "fights", "endings", "items", "companions"):
        yield from repeated(key, (entry.id for entry in getattr(spec, key)))
    yield from _destinations(spec)
    yield from _facts(spec)
    yield from _party(spec)
    yield from _voices(spec)
    everyone = [each.id for place in spec.places for each in (*place.people, *place.things)]
    everyone += [*(who.id for who in spec.companions), *(item.id for item in spec.items)]
    yield from _asides(spec.asides, everyone, [who.id for who in spec.companions])
    for at, place in enumerate(spec.places):
        yield from (problem.under("places", at) for problem in _place(spec, place))
    for at, battle in enumerate(spec.fights):
        yield from (problem.under("fights", at) for problem in _battle(spec, battle))


def _destinations(spec: AdventureFile) -> Iterator[Problem]:
    known = {
        "go": ([place.id for place in spec.places], "a place"),
        "fight": ([battle.id for battle in spec.fights], "a fight"),
        "end": ([finale.id for finale in spec.endings], "an ending"),
    }
    for where, effect in plot.effects(spec):
        for key, (ids, what) in known.items():
            yield from unknown((*where, key), getattr(effect, key), ids, what)
        if effect.hidden and not effect.fight:
            yield Problem((*where, "hidden"), "hidden is for the start of a fight. Add fight, or delete it.")


def _conditions(spec: AdventureFile) -> Iterator[tuple[Where, Conditional]]:
    yield from plot.effects(spec)
    yield from ((("hints", at), hint) for at, hint in enumerate(spec.hints))
    for at, place in enumerate(spec.places):
        for nth, obstacle in enumerate(place.obstacles):
            where = ("places", at, "obstacles", nth, "approaches")
            yield from (((*where, key), way) for key, way in obstacle.approaches.items())
    lists = {"places": ("notes", "people", "things"), "fights": ("cast",), "endings": ("notes",)}
    for outer, keys in lists.items():
        for at, entry in enumerate(getattr(spec, outer)):
            for key in keys:
                yield from (((outer, at, key, nth), part) for nth, part in enumerate(getattr(entry, key)))


def _facts(spec: AdventureFile) -> Iterator[Problem]:
    gained = dict.fromkeys(fact for _, effect in plot.effects(spec) for fact in effect.gain)
    for where, part in _conditions(spec):
        for key in ("when", "unless", "lose"):
            for nth, fact in enumerate(getattr(part, key, ())):
                if not fact.startswith(plot.PLAYING):
                    yield from unknown((*where, key, nth), fact, gained, "gained anywhere")
    for key in ("items", "companions"):
        for at, entry in enumerate(getattr(spec, key)):
            if entry.id not in gained:
                text = f"nothing gains {quoted(entry.id)}. Add gain = [{quoted(entry.id)}] to a deed."
                yield Problem((key, at, "id"), text, warning=True)


def _party(spec: AdventureFile) -> Iterator[Problem]:
    """The statuses and tags of those who walk from scene to scene, and so are checked in none."""
    statuses = [*vocabulary.statuses(), *(status.id for battle in spec.fights for status in battle.statuses)]
    weaknesses = (member.weakness for battle in spec.fights for member in battle.cast)
    wanted = {word for weakness in weaknesses if weakness for word in weakness.to}
    party: list[tuple[Where, CharacterSpec]] = [(("hero",), spec.hero)]
    party += [(("companions", at), companion) for at, companion in enumerate(spec.companions)]
    for where, who in party:
        yield from (problem.under(*where) for problem in character_checks.statuses_of(who, statuses))
        yield from character_checks.item_tags(who.items, (*where, "items"), wanted)
    yield from character_checks.item_tags(spec.items, ("items",), wanted)


def _voices(spec: AdventureFile) -> Iterator[Problem]:
    speakers = [who.id for who in (*spec.companions, *(p for place in spec.places for p in place.people))]
    kinds = list(files.shipped("adventuring")["remarks"])
    for who, voice in spec.voices.items():
        yield from unknown(("voices", who), who, speakers, "a person or a companion")
        for kind in voice:
            yield from unknown(("voices", who, kind), kind, kinds, "a kind of remark")


def _asides(asides: Sequence[Aside], subjects: list[str], party: list[str]) -> Iterator[Problem]:
    for at, aside in enumerate(asides):
        yield from unknown(("asides", at, "on"), aside.on, subjects, "a person, a thing or an item here")
        yield from unknown(("asides", at, "by"), aside.by, party, "a companion")
        if not ((aside.cues or aside.about or aside.commands) and aside.text):
            yield Problem(
                ("asides", at), "an aside needs cues or about or commands, and a text to answer with."
            )
        if (aside.gain or aside.rest) and not aside.cues:
            yield Problem(("asides", at, "about"), "only cues can change the story. Add some.")
        if aside.lose and not aside.gain:
            yield Problem(
                ("asides", at, "lose"), "an aside that loses must gain too. Add gain, or delete this."
            )
        for key in filter(partial(getattr, aside), ("go", "fight", "end")):
            text = "an aside is done without a question, so it cannot lead on. Make it a deed, with a clue."
            yield Problem(("asides", at, key), text)


def likely_slips(spec: AdventureFile) -> Iterator[Problem]:
    """Only warnings: a hero may come from a file elsewhere, and a fact may serve only to spend its deed."""
    heroes = [plot.PLAYING + hero for hero in (spec.hero.id, *_ready_heroes())]
    read = dict.fromkeys([*(item.id for item in spec.items), *(who.id for who in spec.companions)])
    for where, part in _conditions(spec):
        for key in ("when", "unless"):
            for nth, fact in enumerate(getattr(part, key)):
                read[fact] = None
                if fact.startswith(plot.PLAYING):
                    yield from unknown((*where, key, nth), fact, heroes, "a known hero", warning=True)
    for where, effect in plot.effects(spec):
        for nth, fact in enumerate(effect.gain):
            if fact not in read and (meant := typo_for(fact, read)):
                text = f"nothing asks for {quoted(fact)}. Did you mean {quoted(meant)}?"
                yield Problem((*where, "gain", nth), text, warning=True)


def _ready_heroes() -> Iterator[str]:
    for path in files.catalogue("heroes").values():
        if hero := examine(HeroFile, path, thorough=False)[0]:
            yield hero.id


def _place(spec: AdventureFile, place: Place) -> Iterator[Problem]:
    people = [person.id for person in place.people]
    party = [companion.id for companion in spec.companions]
    subjects = [*people, *party, *(thing.id for thing in place.things), *(item.id for item in spec.items)]
    for key in ("people", "things"):
        yield from repeated(key, (entry.id for entry in getattr(place, key)))
    for at, person in enumerate(place.people):
        if person.id in party and person.id not in person.unless:
            text = f"a companion would be here twice. Add unless = [{quoted(person.id)}]."
            yield Problem(("people", at, "id"), text)
    for at, deed in enumerate(place.deeds):
        yield from unknown(("deeds", at, "on"), deed.on, subjects, "a person, a thing or an item here")
        yield from unknown(("deeds", at, "by"), deed.by, party, "a companion")
        for nth, clue in enumerate(deed.clue):
            yield from unknown(("deeds", at, "clue", nth), clue, _clues(spec), "a fact, a thing or a person")
        if deed.opposed and deed.on not in people:
            text = f'a roll to {deed.roll} is against one of the people here. Name one in on, or roll "use".'
            yield Problem(("deeds", at, "roll"), text)
        if not deed.roll and deed.failed != type(deed.failed)():
            yield Problem(
                ("deeds", at, "failed"), "nothing can fail without a roll. Add one, or delete this."
            )
    for at, obstacle in enumerate(place.obstacles):
        yield from (problem.under("obstacles", at) for problem in _obstacle(obstacle, subjects, party))
    yield from _asides(place.asides, subjects, party)
    verbs = [word for entry in files.shipped("adventuring")["verbs"].values() for word in entry["words"]]
    for line in place.replies:
        for verb in line.split()[0].lower().split("/"):
            yield from unknown(("replies", line), verb, verbs, "a stock verb")


def _clues(spec: AdventureFile) -> list[str]:
    gained = (fact for _, effect in plot.effects(spec) for fact in effect.gain)
    seen = (thing.id for place in spec.places for thing in (*place.things, *place.people))
    return [*gained, *seen, *(fact.id for who in spec.characters for fact in who.facts)]


def _obstacle(obstacle: Obstacle, subjects: list[str], party: list[str]) -> Iterator[Problem]:
    yield from unknown(("on",), obstacle.on, subjects, "a person, a thing or an item here")
    known = [*files.shipped("adventuring")["approaches"], *party]
    if not obstacle.approaches:
        yield Problem(("approaches",), 'nothing could pass it. Add an approach, such as force = "hard".')
    for key in obstacle.approaches:
        yield from unknown(("approaches", key), key, known, "an approach or a companion")
    outcomes: list[tuple[Where, Effect | None]] = [(("aim",), obstacle), (("failed",), obstacle.failed)]
    outcomes += [(("approaches", key, "failed"), way.failed) for key, way in obstacle.approaches.items()]
    for where, effect in outcomes:
        if effect and not (effect.gain or effect.go or effect.fight or effect.end):
            yield Problem(where, "passing and failing must each lead on. Add gain, go, fight or end.")


def _battle(spec: AdventureFile, battle: Battle) -> Iterator[Problem]:
    yield from scene_checks.same_rules(battle, spec.rules)
    party = {companion.id for companion in spec.companions}
    goal = battle.goal
    needed = {*goal.defeat, goal.win_over, goal.protect} if goal else set()
    for at, member in enumerate(battle.cast):
        if member.id in party and member.id not in member.unless:
            text = f"a companion would be here twice. Add unless = [{quoted(member.id)}], or change the id."
            yield Problem(("cast", at, "id"), text)
        if (member.when or member.unless) and (member.player or member.id in needed):
            text = f"the fight cannot do without {quoted(member.id)}. Delete its when and unless."
            yield Problem(("cast", at, "when" if member.when else "unless"), text)


def ways_through(spec: AdventureFile) -> Iterator[Problem]:
    """Every choice and every outcome, for the adventure's own hero and each that it names."""
    if any(not problem.warning for problem in adventure(spec)):
        return
    named = (fact for _, part in _conditions(spec) for fact in (*part.when, *part.unless))
    heroes = [fact.removeprefix(plot.PLAYING) for fact in named if fact.startswith(plot.PLAYING)]
    starts = [plot.start(spec, hero) for hero in dict.fromkeys([spec.hero.id, *heroes])]
    search = Search(spec, [plot.follow(spec, start, plot.arrival(spec, start)) for start in starts])
    reached = set(search)
    if len(search.came_by) >= MOST_STATES:
        text = f"the story can stand in over {MOST_STATES:,} ways, too many to search for dead ends."
        yield Problem(("places",), f"{text} Let fewer facts open and close ways.", warning=True)
    elif stuck := search.dead_ends():
        yield _dead_end(spec, search, stuck)
    else:
        yield from _unreached(spec, reached)


def _dead_end(spec: AdventureFile, search: Search, stuck: list[plot.State]) -> Problem:
    state = next((state for state in stuck if not state.fight), stuck[0])
    way = [
        move.line + " (failed)" * (not move.lucky and move.line not in plot.OUTCOMES)
        for move in search.way_to(state)
    ]
    shown = "; ".join(["..."] * (len(way) > STEPS_SHOWN) + way[-STEPS_SHOWN:]) or "the start"
    at = [place.id for place in spec.places].index(state.place)
    text = f"a dead end: no ending can be reached from {quoted(state.place)} after: {shown}. Add a way on."
    return Problem(("places", at, "id"), text)


def _unreached(spec: AdventureFile, reached: set[plot.State]) -> Iterator[Problem]:
    thresholds = {place.id for place in spec.places if place.arrivals}  # one may never stop in these
    found: dict[str, Set[str | None]] = {
        "places": thresholds | {state.place for state in reached},
        "fights": {state.fight for state in reached},
        "endings": {state.ending for state in reached},
    }
    for key, ids in found.items():
        for at, entry in enumerate(getattr(spec, key)):
            if entry.id not in ids:
                text = f"no play can reach {quoted(entry.id)}. Add a way to it, or loosen a condition."
                yield Problem((key, at, "id"), text, warning=True)
