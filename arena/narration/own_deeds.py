"""The player's deed is told in the player's own words, and the templates tell only what came of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from arena.engine.state import events as ev
from arena.engine.state.fight import Fight
from arena.engine.state.steps import ATTACKS, SOCIAL, Act, How, Step, Wording
from arena.narration import grammar, phrases
from arena.narration.facts import Beat
from arena.narration.grammar import Noun
from arena.narration.happenings import Happening
from arena.narration.manoeuvres import NEW_DEEDS
from arena.narration.retelling import (
    Retelling,
    is_past,
    later_verbs,
    listed,
    retell,
    sketch,
    verbs,
    without_purpose,
)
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
_OPENS_AS_A_DEED = re.compile(r"\W*(?:(?:can|could|may|then|ok|okay),? )*i\b", re.I)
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
    called = (noun.short or noun.name for noun in nouns)  # and "the Count of Sheep" gives sheep no capital
    names = [name for each in called if " of " not in each and (name := each.split()[-1]).istitle()]
    for at, happening in enumerate(found):
        taken = () if isinstance(happening.event, ev.TurnBegan) else taken
        mine = doer(happening.event) in (witness.player, None) and happening.beat.topic
        step = _step(happening.event, [s for s in taken if s.words.text not in said], fight) if mine else None
        if step is None or step.words.text in said:
            continue
        told = _telling(happening, step, _unsaid(step, said), names, witness, _fells(found[at + 1 :], step))
        if told and is_new(told.text):
            _say_back(happening, told)
            _lead_up_unsaid(found[:at], told.text, witness)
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
    event, fight = happening.event, witness.fight
    tested = isinstance(event, (*ROLLED, ev.Talked, ev.Readied, ev.Worked))
    told = retell(words if tested else without_purpose(words), names)
    if not ((told and told.quotes) or _has_an_idea(step, fight, witness.player)):
        return None
    if told is None:
        story = is_past(words.text)
        narrated = story or words.text.startswith(fight[witness.player].name.split()[0])
        if step.act in SOCIAL and not (narrated or words.speech) and _is_speech(words):
            return Telling(grammar.quoted(words.text), "as_typed", quotes=True)
        fits = words.full and isinstance(event, ROLLED) and (narrated or step.act not in SOCIAL)
        text = sketch(words, names) if fits else ""
        return Telling(text, "sketch=story" if story else "sketch=plan") if text else None
    if _strays(event, step, told, fight):
        return None
    worked = _worked(event)
    if _as_typed(event, step, told, fight, fells):
        done = _TRYING.sub("You ", told.done) if worked and step.act not in SOCIAL else told.done
        return Telling(done, "as_typed", told.quotes)
    if worked and fells:
        return Telling(told.done, "doubt=nearly", told.quotes)
    if told.hedged or (step.act in SOCIAL and not _sways(told)):  # the words were said, whatever came of them
        return Telling(told.done, "doubt=partly" if worked else "doubt=wholly", told.quotes)
    return Telling(told.tried, "tried", told.quotes)


def _is_speech(words: Wording) -> bool:
    """Whether a line of talk that has no quotation marks can only be the words themselves."""
    pleads = re.search(r"\bplease\b", words.text, re.I) and words.text.split()[0].lower() not in listed(
        "speaking"
    )
    return bool(
        (words.full and _CALLS_ON.match(words.text)) or (pleads and not _OPENS_AS_A_DEED.match(words.text))
    )


def _strays(event: ev.Event, step: Step, told: Retelling, fight: Fight) -> bool:
    """Whether the line does more than was ruled, so that to say it back would hide a misreading."""
    further = later_verbs(re.sub(r'"[^"]*"', "", told.done.lower())) - listed("speaking")
    if isinstance(event, ev.Moved):
        return bool(further - listed("going") - listed("effortless"))
    if isinstance(event, ev.Took):
        return bool(further & verbs() - listed("keeping"))
    ruled = event.prop if isinstance(event, ev.PropChanged | ev.Worked) else step.prop
    named = {prop.id for prop in fight.props.values() if _names(told.deed, prop.name, *prop.aliases)}
    if isinstance(event, ev.PropChanged | ev.Worked):
        people = (fighter for fighter in fight.fighters.values() if fighter.id != fight.player)
        return ruled not in named and bool(named or any(_names(told.deed, each.name) for each in people))
    helps = step.effect == "aid" or step.act in (Act.HEAL, Act.PROTECT)
    handles = re.search(r"(?:\band|\bthen|,) \w+ (the(?: [\w'-]+){1,2})[^,]*$", told.deed)
    others = (fight.props[prop] for prop in named - {ruled})
    return bool(helps and handles and any(_names(handles[1], prop.name, *prop.aliases) for prop in others))


def _names(text: str, *names: str) -> bool:
    """Whether it has the chief word of one of them."""
    heads = (re.escape(grammar.singular(grammar.head_word(name.lower()))) for name in names)
    return bool(re.search(rf"\b(?:{'|'.join(heads)})(?:e?s)?\b", text, re.I))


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
    further = later_verbs(told.deed)
    if step.act in SOCIAL:
        if _sways(told):
            return worked and (fells or bool(step.effect))
        return worked or not (told.hopes or further & listed("swaying"))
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
    goes_on = bool(further - listed("speaking"))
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
    elif isinstance(event, ev.Defended | ev.Guarding | ev.Ordered | ev.Handled | ev.Readied | ev.Waited):
        happening.result = beat.but(f"own_{event.name}")
    elif isinstance(event, ev.Worked | ev.PropChanged) or beat.written:  # these say what came of it, too
        happening.result = Beat(beat.topic, beat.facts | {"after=own_deed"}, slots, beat.written)
    elif happening.result and not happening.result.written:
        happening.result = happening.result.but(happening.result.topic, "retold")


def _lead_up_unsaid(before: list[Happening], text: str, witness: Witness) -> None:
    """A walk to the deed, or leaving cover for it, goes without saying if the line has told of it."""
    for each in before[-2:]:
        event = each.event
        if doer(event) != witness.player or each.beat.topic != event.name:
            continue
        if isinstance(event, ev.Moved):
            zone = witness.fight.stage.zones[event.place]
            goes = not listed("going").isdisjoint(re.findall(r"\w+", text)[:12])
            each.beat = Beat("") if goes or _names(text, zone.name, *zone.aliases) else each.beat
        elif isinstance(event, ev.Revealed) and _names(text, "hiding", "shadows", "cover"):
            each.beat = Beat("")
