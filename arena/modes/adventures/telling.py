"""What the player is shown between fights: the place, its things, the map, and what there is to try."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from ai.reader.exploring import Match
from ai.reader.exploring.surroundings import Subject
from ai.reader.exploring.vocabulary import stems
from arena.engine.actions import gear
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.adventures import plot, search
from arena.loading.adventures.schema import Attempt, Deed, Exit, Note
from arena.loading.files import shipped
from arena.modes.adventures import rolls, scenes
from arena.modes.adventures.story import Playthrough
from arena.narration import board, looks
from arena.narration.grammar import capital, counted
from arena.narration.lines import Kind
from arena.narration.retelling import Retelling, retell
from arena.session import preview

VAGUE = "thing anything something everything nothing anyone someone anybody somebody"  # these name nothing


def prose(play: Playthrough, *texts: str) -> None:
    play.game.say_prose(Kind.STORY, "\n\n".join(texts))


def stock(play: Playthrough, reply: str) -> str:
    """Each of a stock reply's wordings in turn."""
    wordings: list[str] = shipped("adventuring")["replies"][reply]
    return wordings[times_told(play, reply) % len(wordings)]


def times_told(play: Playthrough, reply: str) -> int:
    """How often this reply was given before now. A free line is in no log, so it is counted here."""
    notes = play.game.dialogue.notes
    play.game.remember(notes=notes | {reply: notes.get(reply, 0) + 1})
    return notes.get(reply, 0)


def retold(play: Playthrough, match: Match) -> Retelling | None:
    """The player's own line, said back."""
    names = [
        word for f in play.game.fight.fighters.values() for word in f.name.split()[-1:] if word.istitle()
    ]
    words = match.step.words
    told = retell(replace(words, text=match.reading.text, verb=""), names)
    return told and told._replace(tried=told.tried.replace("try to try ", "try "))


def fitting(play: Playthrough, notes: Iterable[Note]) -> list[str]:
    return [note.text for note in notes if note.holds(play.state.facts)]


def description(play: Playthrough) -> str:
    return " ".join([play.place.description, *fitting(play, play.place.notes)])


def heading(play: Playthrough, in_full: bool) -> None:
    play.game.say(Kind.HEADING, capital(play.place.name))
    prose(play, description(play) if in_full else "")


def look(play: Playthrough) -> None:
    heading(play, in_full=True)
    bearings(play)


def bearings(play: Playthrough) -> None:
    """Who and what is here, and the ways on: always shown, so that nothing has to be guessed."""
    scene = play.game.fight
    others = [fighter for fighter in scene.fighters.values() if fighter.id != scene.player]
    lists = {
        "Here": [f"{f.name} (with you)" if f.side is Side.HERO else f.name for f in others],
        "Things": [prop.name for prop in scene.props.values()]
        + (["somewhere to `sleep`"] if play.place.bed else []),
        "Ways": [_way(play, way) for way in scenes.ways(play.setup, play.state)],
    }
    for label, names in lists.items():
        play.game.say(Kind.INFO, f"{label}: {', '.join(names)}." if names else "")


def _way(play: Playthrough, way: Exit) -> str:
    name = play.spec.place(way.go).name
    words = f"`{way.aliases[0]}` to {name}" if way.aliases else f"`{name}`"
    return words if way.holds(play.state.facts) else f"{words} (barred)"


def chart(play: Playthrough) -> None:
    say, trail = play.game.say, play.story.trail
    say(Kind.INFO, "Where you have been. `go to` any of these walks you there:")
    for place in (place for place in play.spec.places if place.id in trail):
        ways = scenes.ways(play.setup, play.state._replace(place=place.id))
        onward = ", ".join(
            _way(play, way).replace("`", "")
            + (" (new)" if way.go not in trail and way.holds(play.state.facts) else "")
            for way in ways
        )
        here = (" (you are here)" if place is play.place else "") + (" (a bed)" if place.bed else "")
        say(Kind.INFO, f"  {capital(place.name)}{here}: {onward or 'no way out that you can see'}.")


def score(play: Playthrough) -> None:
    seen = f"{len(play.story.trail)} of {len(play.spec.places)} places"
    learned = counted(len(play.story.learned), "things")
    play.game.say(Kind.INFO, f"There is no score. You have seen {seen}, and learned {learned} about people.")
    play.game.say(Kind.INFO, play.spec.goal)


def offer(play: Playthrough, opening: str, deeds: Iterable[Deed]) -> None:
    """A deed's number is its place in the file, so that it never shifts under the player's fingers."""
    rows = [f"  {play.place.choices.index(deed) + 1}) `{deed.do}`{stakes(play, deed)}" for deed in deeds]
    for row in [opening, *rows] if rows else []:
        play.game.say(Kind.INFO, row)


def stakes(play: Playthrough, deed: Deed, helper: str | None = None, leverage: bool = False) -> str:
    if deed.roll:
        return f" ({preview.chance(rolls.plan(play.game.fight, deed, helper, leverage))})"
    if deed.fight:
        return " (a fight, from hiding)" if deed.hidden else " (a fight)"
    return " (an ending)" if deed.end else ""


def shown(play: Playthrough, solutions: bool = False) -> list[Deed]:
    """The author's deeds on offer. Those whose clue is still to find come only with `solutions`."""
    deeds = (deed for deed in plot.deeds(play.spec, play.state) if not isinstance(deed, Attempt))
    return [deed for deed in deeds if solutions or is_found(play, deed)]


def is_found(play: Playthrough, deed: Deed) -> bool:
    story = play.story
    found = {*story.facts, *story.examined, *(fact for _, fact in story.learned)}
    return not deed.clue or not found.isdisjoint(deed.clue)


def fresh(play: Playthrough, subject: str | None = None, solutions: bool = False) -> list[Deed]:
    """The deeds that are `shown`, without the talk that has been heard already."""
    return [
        deed
        for deed in shown(play, solutions)
        if subject in (None, deed.on) and (deed.do not in play.story.heard or deed.roll or deed.fight)
    ]


def obstacles(play: Playthrough, in_full: bool = False) -> None:
    """What stands in the way and, in full, each approach that could pass it."""
    attempts = [deed for deed in plot.deeds(play.spec, play.state) if isinstance(deed, Attempt)]
    for at, obstacle in enumerate(play.place.obstacles):
        ways = [f"{manner(play, each)}{stakes(play, each)}" for each in attempts if each.obstacle == at]
        if ways and in_full:
            play.game.say(Kind.INFO, f"An idea of your own could {obstacle.aim}: {', '.join(ways)}.")
        elif ways and obstacle.on in play.game.fight.fighters:
            play.game.say(Kind.INFO, f"Or {obstacle.aim} in a way of your own.")


def manner(play: Playthrough, attempt: Attempt) -> str:
    if attempt.by:
        return f"with help from {play.game.fight[attempt.by].name}"
    return str(shipped("adventuring")["approaches"][attempt.approach]["name"])


def ideas(play: Playthrough, solutions: bool = True) -> None:
    deeds = fresh(play, solutions=solutions)
    offer(play, "You could try, by number or in your own words:", deeds)
    obstacles(play, in_full=solutions)
    if not solutions:
        play.game.say(Kind.INFO, "Try whatever you think of. `ideas` gives away all that would work.")
    new = [way for way in plot.exits(play.spec, play.state) if way.go not in play.story.trail]
    if new:
        play.game.say(Kind.INFO, f"You have not yet gone {', or '.join(_way(play, way) for way in new)}.")
    elif solutions and not deeds:
        play.game.say(Kind.INFO, "There is nothing new here. `map` shows the ways, and `hint` the next step.")


def hint(play: Playthrough) -> None:
    if hints := fitting(play, play.spec.hints):
        play.game.say(Kind.INFO, " ".join(hints[0].split()))
    elif way := search.way_out(play.spec, play.state):
        play.game.say(Kind.INFO, f"Try `{way[0].line}`.")
    wounds(play)


def hurt(play: Playthrough) -> list[Fighter]:
    return [f for f in play.fighters if f.harm or f.strain or f.conditions]


def wounds(play: Playthrough) -> None:
    scene, patients = play.game.fight, hurt(play)
    states = [
        ", ".join([f"{f.name}: {board.health(scene, f)}", *(s.name for s in f.conditions)]) for f in patients
    ]
    cures = [
        *filter(None, (_cure(scene, patient) for patient in patients)),
        "`sleep`" if play.place.bed else "find a bed",
    ]
    if patients:
        play.game.say(Kind.INFO, f"{capital('; '.join(states))}. Wounds carry over: {', or '.join(cures)}.")


def _cure(scene: Fight, patient: Fighter) -> str:
    try:
        plan = preview.planned(scene, Step(Act.HEAL, patient.id))
    except Refusal:
        return ""
    return f"`heal {'myself' if patient.id == scene.player else patient.name}` ({preview.chance(plan)})"


def loot(play: Playthrough) -> None:
    """Whatever the hero holds of another's, and whatever lies here that beats their own gear."""
    scene = play.game.fight
    me, rows = scene[scene.player], []
    held = [item for item in me.items if gear.borrowed(me, item)]
    for item in [*held, *(item for _, item in scene.loose if _better(scene, item))]:
        worth = [f"{item.bonus:+} to {', '.join(item.serves)}"] if item.bonus and item.serves else []
        price = scene.rules.price(me, item)
        terms = "; ".join(
            [*worth, *(f"{name} {n}" for name, n in item.figures.items()), *filter(None, [price])]
        )
        if price or item not in held:
            rows.append(f"`{'keep' if price else 'take'} the {item.name}` ({terms})")
    if rows:
        rule = scene.rules.cite("steal")
        play.game.say(Kind.INFO, f"Spoils, which otherwise stay here (`rules {rule}`): {', or '.join(rows)}.")


def _better(scene: Fight, item: Item) -> bool:
    me, worth = scene[scene.player], scene.rules.worth
    rivals = (own for own in me.items if own.tags[:1] == item.tags[:1])
    return worth(item) > max(map(worth, rivals), default=0)


def examine(play: Playthrough, subject: Subject) -> None:
    seen = play.game.seen
    if subject.kind == "place" and subject.id == play.place.id:
        look(play)
    elif subject.kind == "place":
        way = next((w for w in scenes.ways(play.setup, play.state) if w.go == subject.id), None)
        shut = way.barred if way and not way.holds(play.state.facts) else ""
        prose(play, shut or f"You would see more of {subject.name} by going there.")
    elif subject.kind == "item":
        play.game.show(looks.examine(seen, Step(Act.ASK, item=subject.id)))
    elif subject.kind == "friend":
        play.game.show(looks.examine(seen, Step(Act.ASK, target=subject.id)))
    else:
        prose(play, subject.description or f"You see nothing more in {subject.name} than you did at first.")
    clues = {clue for place in play.spec.places for deed in place.deeds for clue in deed.clue}
    clues |= {obstacle.on for obstacle in play.place.obstacles if obstacle.on in play.game.fight.props}
    before = fresh(play)
    if subject.id in clues.difference(play.story.examined):
        play.note(examined=(*play.story.examined, subject.id))
    offer(play, "You could:", [deed for deed in fresh(play) if deed.on == subject.id or deed not in before])


def mention(play: Playthrough, wanted: frozenset[str]) -> str:
    """The sentence of the prose here that has most of these words, if any has one."""
    wanted -= stems(VAGUE)
    scene, done = play.game.fight, [deed for deed in play.place.deeds if deed.do in play.story.heard]
    texts = [description(play), *(deed.text for deed in done), *(e.text for e in play.place.arrivals)]
    texts += [play.spec.intro] if play.place.id == plot.start(play.spec, scene.player).place else []
    texts += [prop.description for prop in scene.props.values()]
    texts += play.place.details.values()
    texts += [fighter.persona.description for fighter in scene.fighters.values()]
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[.!?]\")\s+", " ".join(" ".join(texts).split()))
    best = max(sentences, key=lambda sentence: len(wanted & stems(sentence)))
    whole = best.replace('"', "") if best.count('"') % 2 else best  # it may be part of a longer speech
    return whole if wanted & stems(best) else ""
