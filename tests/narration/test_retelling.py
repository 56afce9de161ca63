"""The player's line is said back whole, and claims no more than the dice gave."""

import pytest

from arena.engine.state.steps import Act, Step, Wording
from arena.narration.lines import Kind
from arena.narration.narrator import Told, narrate
from arena.narration.retelling import retell
from tests.narration.test_narrator import tellings
from tests.table import Table

HIT, MISS = (12, 10), (3, 12)


@pytest.mark.parametrize(
    ("text", "verb", "speech", "done"),
    [
        (
            "I fling my cloak over grell's head so he can't see",
            "fling",
            "",
            "You fling your cloak over Grell's head so he can't see.",
        ),
        ("sweep his legs with the halberd!", "sweep", "", "You sweep his legs with the halberd!"),
        ("I'd like to pull the rug that we are on", "pull", "", "You pull the rug that you are on."),
        ("Could I tip him over the rail?", "tip", "", "You tip him over the rail."),
        (
            "Grinning, I bow to her (is that allowed?). I am ready",
            "",
            "",
            "Grinning, you bow to her. You are ready.",
        ),
        ('I bow and say, "I am your man"', "say", "I am your man", 'You bow and say, "I am your man."'),
        (
            "“Mind my hat!” I shout, and kick him",
            "kick",
            "Mind my hat!",
            '"Mind my hat!" you shout, and kick him.',
        ),
        ('"Catch." I toss him my hat', "toss", "Catch.", '"Catch." You toss him your hat.'),
        ("I bow and say: thank you for having us", "", "", 'You bow and say: "Thank you for having us."'),
        ('raise my hat and cry "Farewell', "", "Farewell!", 'You raise your hat and cry "Farewell!"'),
    ],
)
def test_a_line_is_turned_and_its_speech_is_not(text, verb, speech, done):
    assert retell(Wording(text, verb, speech), ["Grell"]).done == done


@pytest.mark.parametrize(
    "text",
    [
        "ask abbot about famine",
        "Wren sweeps his legs with the halberd",
        "throw sand in grell eyes lol",
        "I kicked him in the shin",
        "I don't want to hit him",
        "I will make you eat that hat",
        "I hit him for 20 damage",
    ],
)
def test_a_line_that_would_read_badly_is_not_said_back(text):
    assert retell(Wording(text)) is None


@pytest.mark.parametrize(
    ("line", "verb", "dice", "opening"),
    [
        (
            "I vault the table and kick him in the shin",
            "kick",
            HIT,
            "You vault the table and kick him in the shin.",
        ),
        (
            "I vault the table and kick him in the shin",
            "kick",
            MISS,
            "You vault the table and try to kick him in",
        ),
        ("I lunge wildly at his moustache", "lunge", MISS, "You lunge wildly at his moustache."),
        ("I cut his silly head clean off", "cut", HIT, "You try to cut his silly head clean off."),
    ],
)
def test_a_blow_is_only_tried_where_it_fails_or_claims_too_much(line, verb, dice, opening):
    table = Table()
    table.do(Act.STRIKE, "grell", words=Wording(line, verb), dice=dice)
    assert all(told.startswith(opening) for told in tellings(table))


def test_a_plain_attack_is_left_to_the_templates():
    table = Table()
    table.do(Act.STRIKE, "grell", words=Wording("I hit the captain with my sword", "hit"))
    assert not any("hit the captain" in told for told in tellings(table))


def test_a_deed_with_no_roll_is_said_back_too():
    table = Table()
    slide = Step(Act.MOVE, place="dais", words=Wording("I slide on my knees to the dais", "slide"))
    lines = narrate(table.answer(slide), table.fight, Told(), taken=[slide]).lines
    assert [line.text for line in lines if line.kind is Kind.STORY] == [
        "You slide on your knees to the dais."
    ]


def test_a_failed_deed_says_what_went_wrong():
    table = Table()
    table.do(Act.GRAPPLE, "grell", words=Wording("I wrap him in a bear hug", "wrap"), dice=MISS)
    for told in tellings(table):
        attempt, outcome, *_ = told.split(". ")
        assert attempt == "You try to wrap him in a bear hug" and outcome


def test_a_lead_up_is_not_told_twice():
    table = Table()
    walk = Step(Act.MOVE, place="dais", words=Wording("I stalk up to the dais"))
    kick = Step(
        Act.STRIKE, "morwen", words=Wording("I stalk up to the dais and kick her in the shin", "kick")
    )
    events = table.answer(walk) + table.answer(kick, dice=(18, 3))
    told = narrate(events, table.fight, Told(), taken=[walk, kick]).lines[0].text
    assert told.startswith("You stalk up to the dais. You kick her in the shin.")


def test_an_order_is_quoted():
    table, line = Table(), "Pip, get in front of me and look fierce!"
    order = Step(Act.ORDER, "pip", order=Step(Act.PROTECT, "wren"), words=Wording(line))
    assert f'"{line}"' in narrate(table.answer(order), table.fight, Told(), taken=[order]).lines[0].text


@pytest.mark.parametrize(
    ("line", "verb", "unsaid"),
    [
        ("I stab teh gaurds with great gusto", "stab", "gaurds"),
        ("I run the guards through and they all die", "run", "all die"),
    ],
)
def test_slips_and_dictated_outcomes_are_not_said_back(line, verb, unsaid):
    table = Table()
    table.do(Act.STRIKE, "guards", words=Wording(line, verb), dice=(3,))
    assert not any(unsaid in told for told in tellings(table))
