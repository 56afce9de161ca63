"""A player's own words between fights, with the encoder and without. The lines are model-written."""

import pytest

from arena.session.context import Context
from arena.session.interpret import interpret
from tests.modes.adventures.party import KOSCHEI, NAP, RELEASED, Adventurer, loaded
from tests.player import preview

GREEN = ("green", "hired", "goose")
ROAD = ("hired", "goose", "bailiffs-gone")
WOOD, ISLAND = ("wood", *ROAD), ("island", *ROAD, "boat")
HALL = ("hall", *ROAD, "needle", "letter", "promised", "beaten")
OBJECTION = "Your writ says the LATE Osip, and he's sitting right there breathing!"
BEST, WORST = "6 6 6", "1 1 1"


@pytest.fixture(params=["built-in", "encoder"], autouse=True)
def either_strength(request):
    if request.param == "encoder":
        request.getfixturevalue("encoder")


def said(player):
    records = [part for part in player.output if isinstance(part, dict) and part["event"] == "said"]
    return [(record["who"], record.get("fact")) for record in (*records, *player.events("said"))]


def rolls(player, line, dice):
    """The player's dice fall this way, and any opponent's the other."""
    player.types(line, dice)
    if player.story.trying is not None:
        player.types(WORST if dice == BEST else BEST)
    return player.text


@pytest.mark.parametrize(
    ("where", "line", "meaning"),
    [
        (GREEN, OBJECTION, "point out that Osip is not late"),
        (GREEN, "bribe Grub", "get past the bailiffs with a bribe"),
        (GREEN, "sneak past the bailiffs", "get past the bailiffs by stealth"),
        (GREEN, "sneak up on them", "ambush them from behind the stone"),
        (GREEN, "I pretend to be a tax inspector", "get past the bailiffs with a trick"),
        (GREEN, "ask Grub to let us through", "get past the bailiffs with fair words"),
        (GREEN, "I don't want to fight, so I slip him a few coins", "get past the bailiffs with a bribe"),
        (GREEN, "Goose, attack Grub", "have the Goose attack the bailiffs"),
        (WOOD, "knock the nest down with my sling", "get the pipe down with a good shot"),
        (WOOD, "lasso the nest with my rope", "get the pipe down with a tool"),
        (WOOD, "Goose, fly up and get the pipe", "get the pipe down with help from the Goose"),
        (WOOD, "ask the goose to fetch the pipe", "get the pipe down with help from the Goose"),
        (WOOD, "pry open the trap with my sword", "free the wolf"),
        (WOOD, "bribe the nest", "that cannot work here"),
        (("pond", *ROAD), "build a raft", "get the boat with a tool"),
        (ISLAND, "sing the third head a lullaby", "sing him a lullaby"),
        (("counting-house", *ROAD), "climb the stairs", "go to the hall"),
        (("pond", *ROAD, "boat"), "paddle over to the oak", "go to the island"),
        (("bridge", *ROAD, "bridge-clear"), "carry on over the river", "go on"),
        (WOOD, "I jam a birch branch into the iron jaws and prise them apart", "free the wolf"),
        (WOOD, "I toss the goose up to the nest", "get the pipe down with help from the Goose"),
        (GREEN, "I tell Grub that his office is on fire", "get past the bailiffs with a trick"),
        (GREEN, "I peer at the chief's paper, looking for a spelling mistake", "examine the writ"),
        (GREEN, "I brush the moss off the stone and read what it says", "examine the stone"),
        (("inn", *ROAD), "I step briskly into the lane", "go on"),
        (("green", *ROAD), "We take the road toward Baba Yaga's", "go to the birch wood"),
        (("green", *ROAD), "I wave to Osip and strike out eastward", "go to the millpond"),
        (("gate", *ROAD), "climb over the wall", "get past the guard by quickness"),
    ],
)  # fmt: skip
def test_an_idea_is_taken_as_it_was_meant(where, line, meaning):
    shown = preview(Adventurer().at(*where).game, line)
    assert (shown.split(" (")[0], "ask first" in shown) == (meaning, False)


@pytest.mark.parametrize("name", [KOSCHEI, str(RELEASED / f"{KOSCHEI}.toml")])
@pytest.mark.parametrize(
    ("where", "lines"),
    [
        (ISLAND, ["sing the third head a lullaby", "tickle the dragon", "throw a helmet in the pond"]),
        (("pond", *ROAD), ["throw him a rope", "wave at the frog", "I would never hit an old man"]),
        (HALL, ["sit", "take the needle", "help him up", "I won't break the needle", "put the needle away"]),
    ],
)
def test_a_weak_match_starts_nothing_final(name, where, lines):
    player = Adventurer(name).at(*where)
    for line in lines:
        player.types(line)
        assert (player.story.fight, player.story.ending) == (None, None), line


def test_the_squeak_can_be_mended_but_not_by_accident():
    player = Adventurer(NAP, own_dice=True).at("bridge", "at-lair", "loose")
    assert "Roll 2d6" not in player.types("I do an impression of the squeak for him")
    rolls(player, "I take out my bugle oil and fix the squeak for him", "6 6")
    assert player.story.ending == "squeak"


def test_a_companion_who_is_spoken_to_about_an_obstacle_tries_it():
    player = Adventurer(NAP).at("guest-room", "decaf", "captured", "at-lair")
    player.types("Kid, you're vibrating anyway, shake these bedclothes loose for me")
    assert player.events("check")[0]["actor"] == "decaf"


def test_an_offer_to_a_guard_is_no_surrender():
    player = Adventurer().at("gate", *ROAD)
    player.types("I offer the sergeant some calcium")
    assert "jailed" not in player.story.facts


def test_an_idea_is_said_back_before_its_roll():
    text = Adventurer().at(*GREEN).types("I tell Grub that my uncle is the Tsar")
    assert text.index("You tell Grub that your uncle is the Tsar.") < text.index("against")


def test_harmless_business_is_told_and_costs_nothing():
    player = Adventurer()
    assert "You warm your hands at the fire." in player.types("I warm my hands at the fire")
    assert player.game.past == []


def test_a_line_that_names_no_listener_goes_to_whoever_lives_here():
    player = Adventurer().at(*WOOD)
    player.types("Do you swear not to eat my goose?")
    assert [who for who, _ in said(player)] == ["wolf"]


def test_nobody_shrugs_twice_running_in_the_same_words():
    player = Adventurer().at(*GREEN)
    first, second = (player.types(f"ask Grub about {matter}") for matter in ("trigonometry", "penguins"))
    assert "Enquiries in writing" in first
    assert "Enquiries in writing" not in second


def test_a_pronoun_does_not_point_at_a_thing():
    assert "pipe" not in preview(
        Adventurer().at(*WOOD).game, "lever the jaws apart so he can pull his paw out"
    )


def test_a_weak_match_asks_and_a_yes_does_it():
    player = Adventurer().at(*HALL)
    assert "Do you mean: break the needle (an ending)?" in player.types("kill him")
    player.types("yes")
    assert player.story.ending == "paid"


@pytest.mark.parametrize(
    "line", ["I don't want the job", "no thanks", "I refuse the errand", "I'd rather not take this job"]
)
def test_a_refusal_is_heard(line):
    player = Adventurer()
    assert interpret(line, Context(player.game)).match.kind == "declined"
    player.types(line)
    assert "hired" not in player.story.facts


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("ask Osip about the goose", ("osip", None)),
        ("Grub, when did you last get paid?", ("grub", "wages")),
        ("what are you afraid of, Goose?", ("goose", "leftovers")),
        ("ask the goose about trigonometry", ("goose", None)),
    ],
)
def test_the_one_who_is_asked_answers(line, answer):
    player = Adventurer().at(*GREEN)
    player.types(line)
    assert said(player) == [answer]
    assert player.text.split("You could")[0].strip()


def test_what_is_learned_is_noted_and_known_in_the_fight():
    player = Adventurer().at(*GREEN)
    assert "in vouchers" in player.types("Grub, when did you last get paid?")
    assert "since Easter" in player.types("notes")
    player.types("attack the bailiffs")
    assert player.fight["grub"].learned == ("wages",)


@pytest.mark.parametrize(("strict", "earned"), [(False, True), (True, False)])
def test_words_that_touch_a_want_earn_leverage(strict, earned):
    player = Adventurer(strict=strict).at(*GREEN)
    player.types("I persuade Grub that I will get him his back wages")
    assert ("arena.leverage" in player.events("check")[0]["rules"]) is earned
    player.types("undo", "I persuade Grub with bananas and custard")
    assert "arena.leverage" not in player.events("check")[0]["rules"]


@pytest.mark.parametrize("line", ["read the writ", "ideas", "Osip, what does the writ say?"])
def test_a_solution_is_listed_only_after_its_clue_or_ideas(line):
    player = Adventurer().at(*GREEN)
    unasked = [
        player.text,
        *map(player.types, ["north", "xyzzy", "talk to Grub", "take all", "what can I do?"]),
    ]
    assert "not late" not in " ".join(unasked)
    assert "`point out that Osip is not late`" in player.types(line)


def test_a_bribe_is_handed_over_only_if_it_works_and_failing_leads_on():
    for dice, gone, fight in [(BEST, True, None), (WORST, False, "bailiffs")]:
        player = Adventurer(own_dice=True).at(*GREEN)
        rolls(player, "bribe Grub with my sword", dice)
        assert ("bailiffs-gone" in player.story.facts, not player.me.item("sword")) == (gone, gone)
        assert player.story.fight == fight


def test_a_companion_who_is_told_to_makes_the_roll():
    player = Adventurer().at(*WOOD)
    player.types("Goose, fly up and get the pipe")
    assert player.events("check")[0]["actor"] == "goose"


def test_a_companion_who_is_sent_away_asks_the_hero_along():
    assert "Do you mean: go to the green?" in Adventurer().at(*WOOD).types("Goose, go east")


def test_a_pipe_that_is_dropped_can_still_be_had():
    player = Adventurer(own_dice=True).at(*WOOD)
    rolls(player, "climb to the nest", WORST)
    rolls(player, "offer the magpie a silver coin", BEST)
    assert player.me.item("pipe")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("smell", "sage and onion"),
        ("listen", "Needles"),
        ("sip the ale", "yeast"),
        ("poke the table", "You run a hand over the table"),
        ("kiss the goose", "warm, and slightly sticky"),
        ("lick the elephant", "nothing of that kind"),
    ],
)
def test_the_senses_and_the_usual_verbs_get_a_reply_and_cost_nothing(line, reply):
    player = Adventurer()
    assert reply in player.types(line)
    assert player.game.past == []


@pytest.mark.parametrize("name", [KOSCHEI, NAP])
def test_every_named_character_has_facts(name):
    spec = loaded(name).spec
    cast = [
        who
        for fight in spec.fights
        for who in fight.cast
        if who.tier in ("lieutenant", "boss") and not who.player
    ]
    everyone = [*spec.companions, *(who for place in spec.places for who in place.people), *cast]
    assert [who.name for who in everyone if not 3 <= len(spec.facts_of(who)) <= 6] == []
