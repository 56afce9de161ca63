import re
from dataclasses import fields

import pytest

from arena import rulesets
from arena.engine.state.events import Event
from arena.loading.templates import TemplateError, parse
from arena.narration.grammar import Noun
from arena.narration.templates import Mentions, render
from arena.narration.voices import FOLDER, voice

PEOPLE = {
    "he": Noun("Captain Grell", "he", False, "Grell", "grell"),
    "she": Noun("Morwen", "she", who="morwen"),
    "it": Noun("the imp", "it", who="imp"),
    "they": Noun("Wren", "they", who="wren"),
    "you": Noun("you", "you", True, who="me"),
    "mob": Noun("the guards", "they", True, who="guards"),
}
FIGHTERS = {"who", "actor", "target", "by", "ward", "source", "holder", "watched", "first", "other"}
QUOTED = Noun('"Stop."')
SYSTEMS = sorted(path.stem for path in (FOLDER.parent / "systems").glob("*.toml"))
# Slots that come from inside a field, and topics that take another's slots.
DERIVED = {"target", "prop", "place", "item", "weapon", "power", "verb", "thing", "speech", "watched"}
DERIVED |= {"holder", "first", "deed", "spot", "other"}
DERIVED |= {"retold", "shown", "fooled", "unfooled"}
BORROWED = dict.fromkeys(
    ["result", "result_on_fallen", "flurry", "flurry_result", "volley", "cry"], "attack"
) | {
    "remark": "waited",
    "onlooker": "handled",
    "reply": "said",
    "challenge": "check",
    "challenged": "said",
    "disguise": "check",
    "disguised": "check",
    "manoeuvre_failed": "manoeuvre",
    "great_success": "attack",
    "friendly_fire": "attack",
    "own_deed": "attack",
    "own_handled": "handled",
    "own_check": "check",
    "own_ordered": "ordered",
    "own_readied": "readied",
    "own_waited": "waited",
    "own_defended": "defended",
    "own_guarding": "guarding",
}
CAUSED = ("down", "thinned", "status_gained", "shoved", "took", "dropped", "item_broken", "spoiled")

FAULT = re.compile(
    r"[][{}]|  |^ | $| [,.]|\byou's|\b(?:of|at|to|with|on) (?:he|she|they)\b"
    r"|(?:^|[.!?] |, and |, but )(?:Him|Them|him|them|(?:[Yy]ou|[Tt]hey|[Tt]he guards) (?:is|was|has|does))\b"
    r"|\b(?:[Cc]an|shall|where|[Ii]f) (?:him|them)\b"
    r"|\b(?:[Hh]e|[Ss]he) (?:are|were|have|do)\b|[.!?] [a-z]"
)


def say(text, before=None, **slots):
    return render(parse(text), slots, before or Mentions()).text


def every_template():
    voices = [voice(system).groups.items() for system in SYSTEMS]
    return sorted({(topic, t) for v in voices for topic, groups in v for g in groups for t in g.texts if t})


def events_of(system):
    rulesets.find(system)
    homes = ("arena.engine.state", f"arena.rulesets.{system}")
    return [kind for kind in Event.__subclasses__() if kind.__module__.startswith(homes)]


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("he", "Captain Grell tries his luck, and he is proud of himself."),
        ("she", "Morwen tries her luck, and she is proud of herself."),
        ("it", "The imp tries its luck, and it is proud of itself."),
        ("they", "Wren tries their luck, and they are proud of themselves."),
        ("you", "You try your luck, and you are proud of yourself."),
        ("mob", "The guards try their luck, and they are proud of themselves."),
    ],
)
def test_a_template_conjugates_itself(who, expected):
    template = "{who} [try] {who.their} luck, and {who.they} [be] proud of {who.themself}."
    assert say(template, who=PEOPLE[who]) == expected


def test_a_verb_keeps_its_subject_across_an_object():
    said = say("{a} [swing] at {b} and [miss], and {b} hardly [notice:b].", a=PEOPLE["she"], b=PEOPLE["you"])
    assert said == "Morwen swings at you and misses, and you hardly notice."


def test_a_pronoun_stands_in_only_where_it_can_mean_one_person():
    grell, pip = PEOPLE["he"], Noun("Pip", "he", who="pip")
    template, known = "It hits {who} where {who} [stand].", frozenset({"grell"})
    assert say(template, Mentions(known, (grell,)), who=grell) == "It hits him where he stands."
    assert say(template, Mentions(known, (pip, grell)), who=grell) == "It hits Grell where Grell stands."


def test_what_fills_a_slot_stays_text():
    assert say("{who} [wait].", who=Noun("{who} [be] \\1 %s")) == "{who} [be] \\1 %s waits."


@pytest.mark.parametrize("text", ["{who [go].", "{who.nonsense} waits.", "[go] away.", "{who} [go:other]."])
def test_a_bad_template_is_named(text):
    with pytest.raises(TemplateError, match=re.escape(text)):
        parse(text)


@pytest.mark.parametrize("who", PEOPLE)
def test_every_template_reads_whole_for_everyone(who):
    faults = []
    for _, text in every_template():
        template = parse(text)
        things = {name: QUOTED if name == "speech" else Noun("the thing") for name in template.needs}
        for slot in sorted(template.needs & FIGHTERS) or [""]:
            others = {name: Noun("Pip", "he", who=name) for name in template.needs & FIGHTERS}
            slots = things | others | {slot: PEOPLE[who]}
            for recent in ((), (PEOPLE[who],)):
                said = render(template, slots, Mentions(recent=recent)).text
                if FAULT.search(said.replace("... ", " ")) or not re.fullmatch(r'"?[A-Z].*[.!?]"?', said):
                    faults.append(said)
    assert not faults


def test_every_event_has_a_template_or_is_declared_silent():
    for system in SYSTEMS:
        spoken = voice(system)
        assert {kind.name for kind in events_of(system)} <= spoken.groups.keys() | spoken.silent, system


def test_no_template_waits_for_a_slot_that_its_event_cannot_fill():
    slots = {kind.name: {f.name for f in fields(kind)} for system in SYSTEMS for kind in events_of(system)}
    for topic, text in every_template():
        offered = (
            set() if topic.startswith(("says_", "replies_")) else slots[BORROWED.get(topic, topic)] | DERIVED
        )
        assert parse(text).needs <= offered | ({"actor"} if topic in CAUSED else set()), text


def test_his_never_points_past_a_subject_who_is_also_he():
    said = say("{a} [pull] at {b}, but {b.their} grip holds.", a=Noun("Pip", "he", who="pip"), b=PEOPLE["he"])
    assert said == "Pip pulls at Captain Grell, but Grell's grip holds."
