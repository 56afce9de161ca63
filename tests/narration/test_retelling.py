"""The player's line is said back whole, and claims no more than the dice gave."""

import pytest

from arena.engine.state.steps import Act, Step, Wording
from arena.loading.files import shipped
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


@pytest.mark.parametrize(
    ("text", "verb", "tried"),
    [
        ("I wind it round and round the valuer", "round", "You try to wind it round and round the valuer."),
        ("I tip the kegs and let them roll at him", "", "You try to tip the kegs and let them roll at him."),
        ("I tuck him in and promise him a pony", "", "You try to tuck him in and promise him a pony."),
        ("The monk and I link arms", "", "You and the monk try to link arms."),
        ("I bully the bolt with my shoe", "", "You try to bully the bolt with your shoe."),
        ("hang lamps on the rail so I can see", "", "You try to hang lamps on the rail so you can see."),
        (
            "As he turns I kick the mine between us",
            "",
            "As he turns you try to kick the mine between the two of you.",
        ),
        ("I let the kegs roll", "", "You let the kegs roll. That is the idea, at least."),
        (
            "I pull the peg, and down they go",
            "",
            "You pull the peg, and down they go. That is the idea, at least.",
        ),
        ("I jab and his arm goes limp", "", "You jab and his arm goes limp. That is the idea, at least."),
    ],
)
def test_try_to_stands_only_where_it_fits(text, verb, tried):
    assert retell(Wording(text, verb)).tried == tried


@pytest.mark.parametrize(
    "text", ["That's the finest biting I ever saw", "gravel in its gears", "hello again Greta"]
)
def test_what_has_no_deed_of_the_heros_is_not_made_into_one(text):
    assert retell(Wording(text)) is None


@pytest.mark.parametrize(
    "line", ["I take a run-up and flatten the lot of them", "I try to bounce a tankard off that crooked hat"]
)
def test_a_blow_that_lands_is_not_only_tried(line):
    table = Table()
    table.wins(Act.STRIKE, "grell", words=Wording(line))
    done = line.replace("I try to", "I").replace("I ", "You ")
    assert all(told.startswith(f"{done}.") for told in tellings(table))


def test_a_blow_that_fells_may_claim_the_fall():
    table = Table()
    table.wins(Act.STRIKE, "guards", words=Wording("I send the nearest one flying into the soup", "send"))
    assert all(told.startswith("You send the nearest one flying into the soup.") for told in tellings(table))


@pytest.mark.parametrize("margin", [1, -3])
def test_a_purpose_is_doubted_only_if_it_fails(margin):
    table = Table()
    table.wins(
        Act.DECEIVE, "grell", margin=margin, words=Wording("I crow like a cock so he thinks it is dawn")
    )
    doubts = [
        text.partition("} ")[2] for text in shipped("prose/common/own-deeds")["own_deed"]["! doubt=wholly"]
    ]
    for told in tellings(table):
        assert told.startswith("You crow like a cock so he thinks it is dawn.")
        assert any(doubt in told for doubt in doubts) == (margin < 0)


@pytest.mark.parametrize("dice", [HIT, MISS])
@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("A palmful of my best soap, right in his eyes", ": a palmful of your best soap, right in his eyes."),
        (
            "Wren swirled a wet cloak over the captain's head.",
            ": Wren swirled a wet cloak over the captain's head.",
        ),
    ],
)
def test_an_idea_that_cannot_be_turned_is_still_shown(line, kept, dice):
    table = Table()
    table.do(Act.STRIKE, "grell", words=Wording(line), dice=dice)
    assert all(kept in told for told in tellings(table))


def test_talk_that_never_says_you_is_quoted_and_not_replaced():
    table, line = Table(), "That's the finest swordplay I ever saw, chum, keep it up!"
    table.do(Act.PERSUADE, "grell", words=Wording(line))
    assert all(told.startswith(f'"{line}"') for told in tellings(table))


@pytest.mark.parametrize(
    "text",
    [
        "ask dame about her mother",
        "tie rope around the wyrmling's snout",
        "ask her for key",
        "open the barrel. get the pickle. eat it",
        "please let me through, my aunt is waiting",
        "i dont wanna kill him, can i just push him in the river",
        "give me the key",
        "Take the boots, then. I lay down my sword",
    ],
)
def test_a_clipped_command_or_a_remark_is_not_made_into_prose(text):
    assert retell(Wording(text)) is None


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("oh nice. smash the pots with the big hammer", "You smash the pots with the big hammer."),
        ("fine i throw the whole barrel at him", "You throw the whole barrel at him."),
        ("yes and run over the gnomes with it", "You run over the gnomes with it."),
        ("i pretend im a customer", "You pretend you are a customer."),
        ("I'm sorry, sir, I say, and clout him", '"I\'m sorry, sir," you say, and clout him.'),
        ("throw sand in his eyes", "You throw sand in his eyes."),
        ('I shout: "The bridge is out!" It\'s a total lie.', 'You shout: "The bridge is out!"'),
    ],
)
def test_chatter_and_hasty_spelling_are_left_out(text, done):
    assert retell(Wording(text)).done == done


def test_a_plea_with_no_quotation_marks_is_quoted():
    table = Table()
    table.do(Act.PERSUADE, "grell", words=Wording("please let me through, my aunt is waiting"))
    assert all(told.startswith('"Please let me through, my aunt is waiting."') for told in tellings(table))


def told_of(step):
    table = Table()
    lines = narrate(table.answer(step), table.fight, Told(), taken=[step]).lines
    return " ".join(line.text for line in lines if line.kind is Kind.STORY)


def test_a_deed_that_was_not_ruled_on_is_not_told_as_done():
    told = told_of(Step(Act.MOVE, place="dais", words=Wording("I run up the steps and pocket the crown")))
    assert "the dais" in told and "crown" not in told


def test_a_purpose_that_no_roll_bears_out_is_left_unsaid():
    told = told_of(Step(Act.DEFEND, words=Wording("I roll about on the floor until I stop burning")))
    assert told.startswith("You roll about on the floor. ") and "burning" not in told


def test_an_order_is_told_as_it_was_understood():
    words = Wording("Pip, drag the chest into the reeds!")
    feint = Step(Act.DECEIVE, "grell", effect="distract")
    told = told_of(Step(Act.ORDER, "pip", order=feint, words=words))
    assert told.endswith("to distract Captain Grell.") and "feint" not in told
