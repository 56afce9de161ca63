"""Shipped characters have something to tell, and words of their own to tell it in."""

import re
from collections import Counter, defaultdict

import pytest

import content
from arena.loading import files
from arena.modes.generator.drawing import draw
from arena.narration.narrator import Told, narrate
from tests.table import play_out, scene

SYSTEMS = ("dvv", "elan", "kahara", "peril")
SOCIAL = {"persuade", "deceive", "intimidate"}

CAST = {
    f"{name}/{member['id']}": member
    for name, path in files.catalogue("encounters").items()
    for member in files.read(path)["cast"]
    if not member.get("player")
}
DRAWN = {
    f"{system}/{villain['name']}": villain | {"side": "villain"}
    for system in SYSTEMS
    for table in ("villains", "lieutenants")
    for villain in files.shipped(f"random/{system}")[table]
}
HEROES = {name: files.read(path) for name, path in files.catalogue("heroes").items()}
EVERYONE = CAST | DRAWN | HEROES


def supporting_casts():
    """Where each is from, their side, and their tables."""
    for name, path in files.catalogue("adventures").items():
        adventure = files.read(path)
        yield name, "hero", adventure["companions"]
        for fight in adventure["fights"]:
            yield name, "villain", [member for member in fight["cast"] if not member.get("player")]
    for path in files.within(content.ROOT / "campaign/villains"):
        yield (
            path.stem,
            "villain",
            [member for member in files.read(path)["cast"] if not member.get("player")],
        )
    yield (
        "road",
        "villain",
        [parley["envoy"] for parley in files.shipped("campaign/road")["parleys"].values()],
    )
    rewards = files.shipped("campaign/rewards")["rewards"].values()
    yield "road", "hero", [reward["companion"] for reward in rewards if "companion" in reward]
    for system in SYSTEMS:
        setting = files.shipped(f"random/{system}")
        yield system, "hero", setting["allies"]
        yield system, "villain", setting["elites"] + setting["mobs"]


DOGS = ("the bone dog", "the mastiff")  # an "it" with no facts would be taken to speak if it had lines
SPEAKERS = (CAST | DRAWN) | {
    f"{source}/{member['name']}": {"side": side} | member
    for source, side, members in supporting_casts()
    for member in members
    if member["name"] not in DOGS
}
FOES = {who: character for who, character in SPEAKERS.items() if character["side"] == "villain"}


@pytest.mark.parametrize("who", EVERYONE)
def test_a_character_has_facts_that_can_be_asked_for(who):
    facts = EVERYONE[who]["facts"]
    assert 3 <= len(facts) == len({fact["id"] for fact in facts}) <= 6
    for fact in facts:
        assert fact["says"]
        assert 4 <= len(fact["cues"]) == len(set(fact["cues"])) <= 8  # questions, appeals and a deed or two
    if EVERYONE[who].get("side") == "villain":
        assert {"want", "fear"} <= {fact["kind"] for fact in facts}


def test_every_social_weakness_has_cues():
    weaknesses = {who: entry.get("weakness") for who, entry in (EVERYONE | files.shipped("tiers")).items()}
    social = {who: found for who, found in weaknesses.items() if found and SOCIAL.intersection(found["to"])}
    assert social
    assert [who for who, weakness in social.items() if len(weakness.get("cues", ())) < 3] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_fight_keeps_its_villains_facts_and_bodies(system):
    for seed in range(12):
        for member in draw(system, seed).spec.cast:
            if written := DRAWN.get(f"{system}/{member.name}"):
                assert [fact.text for fact in member.facts] == [fact["text"] for fact in written["facts"]]
                assert list(member.body or ()) == written.get("body", [])


def test_no_bark_belongs_to_two_characters_or_to_the_stock():
    speakers = defaultdict(set)
    for character in EVERYONE.values():
        for lines in character.get("lines", {}).values():
            for line in lines:
                speakers[line.casefold()].add(character["name"])
    for line in stock_barks():
        speakers[line.casefold()].add("stock")
    assert {line: names for line, names in speakers.items() if len(names) > 1} == {}


def stock_barks():
    return {
        line
        for name in ("common/remarks", *SYSTEMS)
        for beat, table in files.shipped(f"prose/{name}").items()
        if beat.startswith("says_")
        for lines in table.values()
        for line in lines
    }


@pytest.mark.parametrize("seed", range(3))
def test_no_stock_bark_is_heard_twice_in_a_fight(seed):
    fight, events = play_out(scene(seed=seed, morwen={"lines": {}}, grell={"lines": {}}), "greedy")
    told = " ".join(line.text for line in narrate(events, fight, Told(), "normal")[0])
    heard = Counter(re.findall(r'"([^"]+)"', told))
    counts = [heard[line] for line in stock_barks() if line in heard]
    assert counts
    assert max(counts) == 1


@pytest.mark.parametrize("who", [who for who, foe in FOES.items() if "facts" in foe])
def test_a_villain_has_a_reply_for_each_want_and_fear(who):
    levers = [fact for fact in FOES[who]["facts"] if fact["kind"] != "lore"]
    assert [fact["id"] for fact in levers if not (fact.get("moved") and fact.get("unmoved"))] == []


@pytest.mark.parametrize("who", SPEAKERS)
def test_whoever_has_words_answers_what_players_ask(who):
    character = SPEAKERS[who]
    facts = character.get("facts", ())
    asked = "why want fear past others regret health retort"
    if who not in FOES:
        asked += " weakness advice"
    else:
        asked += " agree persuaded unpersuaded" + (" haggle" if facts else "")  # it hints at a want
    if "mindless" in character.get("body", ()) or (facts and all(f["says"].startswith("[") for f in facts)):
        asked = "shrug"
    assert set(asked.split()) - character.get("lines", {}).keys() == set()
