"""The player's deed is told in the player's own words, and the templates tell only what came of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from arena.engine.state import events as ev
from arena.engine.state.fight import Fight
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, How, Step, Wording
from arena.narration import grammar, phrases
from arena.narration.facts import Beat
from arena.narration.grammar import Noun
from arena.narration.happenings import Happening
from arena.narration.manoeuvres import NEW_DEEDS
from arena.narration.retelling import Retelling, is_past, listed, retell, sketch
from arena.narration.witness import Witness, doer

FEWEST_WORDS = 4
SHORTEST_NAME = 4  # letters; a slip in so short a name is likely to be another word
LONGEST_ORDER = 4  # words, for one that is told and not quoted
FEWEST_NEW = 2  # words in an attack that a template would not have
ROLLED = (ev.Attack, ev.Check, ev.Manoeuvre)
WITH_STEPS = (*ROLLED, ev.Talked, ev.Handled, ev.Readied)
# These events do not carry their step, so it is found by its act.
ACTS: dict[type[ev.Event], Act] = {
    ev.Moved: Act.MOVE,
    ev.Defended: Act.DEFEND,
    ev.Guarding: Act.PROTECT,
    ev.Ordered: Act.ORDER,
    ev.Waited: Act.WAIT,
    ev.Gave: Act.USE,
    ev.Took: Act.USE,
    ev.Worked: Act.USE,
    ev.PropChanged: Act.USE,
}
# A sentence with a word of address in it: "Here's twenty bucks, pal, knock off early."
_CALLS_ON = re.compile(r'[A-Z][^"]*, (?:\w+ )?\w+(?:,|[.!]*$)')
_TRYING = re.compile(r"^You (?:try|attempt) (?:to|and) ")


class Telling(NamedTuple):
    text: str
    frame: str  # the fact that chooses its template
    quotes: bool = False


def fold(
    found: list[Happening], taken: Sequence[Step], witness: Witness, is_new: Callable[[str], bool]
) -> list[Happening]:
    """`taken` are the steps that the player has just taken. A line is said back once."""
    fight, said = witness.fight, set[str]()
    nouns = map(witness.noun, fight.fighters)
    names = [name for noun in nouns if (name := (noun.short or noun.name).split()[-1]).istitle()]
    for at, happening in enumerate(found):
        taken = () if isinstance(happening.event, ev.TurnBegan) else taken
        mine = doer(happening.event) in (witness.player, None) and happening.beat.topic
        step = _step(happening.event, [s for s in taken if s.words.text not in said], fight) if mine else None
        if step is None or step.words.text in said:
            continue
        told = _telling(happening, step, _unsaid(step, said), names, witness, _fells(found[at + 1 :], step))
        if told and is_new(told.text):
            _say_back(happening, told)
            _walk_unsaid(found[at - 1] if at else None, told.text, witness)
            for sequel in found[at + 1 : at + 2]:
                sequel.beat = sequel.beat.but(sequel.beat.topic, "after=own_deed")
        said.add(step.words.text)
    return found


def _unsaid(step: Step, said: set[str]) -> Wording:
    """Its words without those of a step that led up to it. An order that calls on someone is speech."""
    text = step.words.text
    for earlier in filter(None, sorted(said)):
        if text.startswith(earlier):
            text = text.removeprefix(earlier).lstrip(", ")
            text = re.sub(r"^\w+ing\b", step.words.verb, text) if step.words.verb else text
    if step.act is Act.ORDER and re.match(r"(?!I\b)[\w' ]+[,!] ", text) and len(text.split()) > LONGEST_ORDER:
        text = f'I call out: "{text}"'
    return replace(step.words, text=text)


def _step(event: ev.Event, taken: Sequence[Step], fight: Fight) -> Step | None:
    if isinstance(event, WITH_STEPS):
        return event.step
    step = next((step for step in taken if step.act is ACTS.get(type(event))), None)
    if step and isinstance(event, ev.Moved):  # one who is stopped short has not done as they said
        goal = step.place or (fight.props[step.prop].zone if step.prop else event.place)
        return step if goal == event.place else None
    return step


def _has_an_idea(step: Step, fight: Fight, player: str) -> bool:
    """Whether the line has more in it than the game's own name for the deed."""
    if How.FLOURISH in step.how:
        return True
    words = re.findall(r"[\w']+", step.words.text.lower())
    stock = re.findall(r"[\w']+", phrases.command(step, fight, player).lower())
    names_a_roll = any(name and name.split()[0] in words for name in (step.skill, step.attribute))
    if names_a_roll or len(words) < FEWEST_WORDS or (words == stock and step.test is not How.FEAT):
        return False
    people = (name for who in step.targets for name in (fight[who].name, *fight[who].persona.aliases))
    things = [item.name for item in fight[player].items] + [prop.name for prop in fight.props.values()]
    names = set(" ".join((*people, *things)).lower().split())
    new = set(words) - names - listed("slight")
    return not any(_misspells(word, names) for word in new) and (
        step.act not in ATTACKS or len(new) >= FEWEST_NEW
    )


def _misspells(word: str, names: set[str]) -> bool:
    """Whether it is a name with two letters swapped, or an inner one left out."""
    for name in (name for name in names if len(name) > SHORTEST_NAME):
        swapped = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1))
        if word in (*swapped, *(name[:at] + name[at + 1 :] for at in range(1, len(name) - 1))):
            return True
    return False


def _telling(
    happening: Happening, step: Step, words: Wording, names: list[str], witness: Witness, fells: bool
) -> Telling | None:
    """The line as it can truly be told, given the dice. `fells` says that the target dropped."""
    event, fight, told = happening.event, witness.fight, retell(words, names)
    if not ((told and told.quotes) or _has_an_idea(step, fight, witness.player)):
        return None
    if told is None:
        story = is_past(words.text)
        narrated = story or words.text.startswith(fight[witness.player].name.split()[0])
        if (
            step.act in SOCIAL
            and not (narrated or words.speech)
            and words.full
            and _CALLS_ON.match(words.text)
        ):
            return Telling(grammar.quoted(words.text), "as_typed", quotes=True)
        fits = words.full and isinstance(event, ROLLED) and (narrated or step.act not in SOCIAL)
        text = sketch(words, names) if fits else ""
        return Telling(text, "sketch=story" if story else "sketch=plan") if text else None
    worked = _worked(event)
    if _as_typed(event, step, told, fight, fells):
        done = _TRYING.sub("You ", told.done) if worked and step.act not in SOCIAL else told.done
        return Telling(done, "as_typed", told.quotes)
    if worked and fells:
        return Telling(told.done, "doubt=nearly", told.quotes)
    if told.hedged or (step.act in SOCIAL and not _sways(told)):  # the words were said, whatever came of them
        return Telling(told.done, "doubt=partly" if worked else "doubt=wholly", told.quotes)
    return Telling(told.tried, "tried", told.quotes)


def _worked(event: ev.Event) -> bool:
    if isinstance(event, ev.Manoeuvre):
        return event.success
    return isinstance(event, ev.Attack | ev.Check) and event.outcome.hit


def _fells(later: Sequence[Happening], step: Step) -> bool:
    sequel = takewhile(lambda each: not isinstance(each.event, NEW_DEEDS), later)
    return any(
        isinstance(each.event, ev.Down | ev.Thinned) and each.event.who in step.targets for each in sequel
    )


def _sways(told: Retelling) -> bool:
    words = told.deed.split()
    return words[:2] != ["turn", "to"] and words[0] in listed("swaying")


def _as_typed(event: ev.Event, step: Step, told: Retelling, fight: Fight, fells: bool) -> bool:
    """Whether the line claims no more than happened."""
    if not isinstance(event, ROLLED):
        return not (isinstance(event, ev.Worked) and event.left)
    worked, words = _worked(event), re.findall(r"\w+", told.deed)
    later_verbs = {after for word, after in pairwise(words) if word in ("and", "then")}
    if step.act in SOCIAL:
        if _sways(told):
            return worked and (fells or bool(step.effect))
        return worked or not (told.hopes or later_verbs & listed("swaying"))
    if not isinstance(event, ev.Attack) and worked:
        prop = fight.props.get(step.prop or "")
        unfinished = prop and prop.work and not prop.done and step.how == (How.OPEN,)
        return not unfinished or listed("finishing").isdisjoint(words)
    if not listed("fatal").isdisjoint(words):
        return False
    endings = "|".join(listed("endings"))
    ends_them = re.search(
        rf"\b(?:him|her|them|(?:his|her|their|its|\w+'s) \w+|clean|right) (?:{endings})\b", told.deed
    )
    modest = not (told.dictates or ends_them) and listed("outcomes").isdisjoint(words)
    goes_on = bool(later_verbs - listed("speaking"))
    if worked:  # what follows the deed's own verb was not rolled for
        return fells or step.act is Act.STUNT or (modest and not (goes_on and step.words.verb in words[:2]))
    return modest and not (goes_on or told.hopes) and ("at" in words or words[1:2] == ["for"])


def _say_back(happening: Happening, telling: Telling) -> None:
    beat, event = happening.beat, happening.event
    slots = {name: noun for name, noun in beat.slots.items() if not (telling.quotes and name == "speech")}
    facts = beat.facts - {"social"} | {telling.frame}
    happening.beat = Beat("own_deed", facts, slots | {"retold": Noun(telling.text, "")})
    if isinstance(event, ev.Check):
        happening.result = beat.but("own_check")
    elif isinstance(event, ev.Defended | ev.Guarding | ev.Ordered | ev.Handled):
        happening.result = beat.but(f"own_{event.name}")
    elif isinstance(event, ev.Worked | ev.PropChanged) or beat.written:  # these say what came of it, too
        happening.result = Beat(beat.topic, beat.facts | {"after=own_deed"}, slots, beat.written)
    elif happening.result:
        happening.result = happening.result.but(happening.result.topic, "retold")


def _walk_unsaid(before: Happening | None, text: str, witness: Witness) -> None:
    """A walk on the way to the deed goes without saying, if the line has told of it."""
    if before and isinstance(walk := before.event, ev.Moved) and before.beat.topic == walk.name:
        zone = witness.fight.stage.zones[walk.place]
        named = any(grammar.bare(name).lower() in text.lower() for name in (zone.name, *zone.aliases))
        goes = not listed("going").isdisjoint(text.split()[:4])
        if walk.who == witness.player and (named or goes):
            before.beat = Beat("")
