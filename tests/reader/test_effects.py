from dataclasses import replace

import pytest

from ai.reader import Effect, read
from arena.engine.state.steps import Act
from tests.reader.harbour import HARBOUR, reading, step

AT_BOTH_STRENGTHS = True
TICKLE = Effect("tickle", (Act.GRAPPLE, Act.CAST), "tickle, make * giggle")


@pytest.mark.parametrize(
    ("line", "effect", "target"),
    [
        ("trip Murt", "topple", "murt"),
        ("shove Murt off the quay", "push", "murt"),
        ("throw sand in Murt's eyes", "blind", "murt"),
        ("feint at Murt", "distract", "murt"),
        ("taunt the admiral so she comes down here", "lure", "zarn"),
        ("pin Murt's sleeve to the wall with my dagger", "hinder", "murt"),
        ("gag the admiral", "silence", "zarn"),
        ("snap the admiral's wand", "break", "zarn"),
        ("use Murt as a human shield", "shield", "murt"),
        ("tell Murt that the admiral means to betray him", "divide", "murt"),
        ('"Drop the axe, Murt, or else!"', "demand", "murt"),
        ("string my rope across the quay as a tripwire", "trap", None),
        ("pour oil all over the floor", "alter", None),
        ("give Obi a leg up", "aid", "obi"),
        ("take careful aim", "boost", None),
        ("hex Murt so that his arm goes weak", "weaken", "murt"),
        ("stab Murt", None, "murt"),
        ("break Murt's nose", None, "murt"),
        ("blind with rage, I hack at Murt", None, "murt"),
    ],
)
def test_every_effect_is_read_and_what_only_sounds_like_one_is_not(line, effect, target):
    assert (step(line).effect, step(line).target, reading(line).confirm) == (effect, target, False)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("throw a handful of sand in Murt's eyes", {"item": None, "thing": "sand"}),
        ("dagger in hand, I fling the sugar bowl in Murt's face", {"item": None, "thing": "sugar bowl"}),
        ("I drop a grand piano on Murt", {"prop": None, "thing": "grand piano", "size": "large"}),
        ("throw the moon at Murt", {"thing": "moon", "size": "vast"}),
        ("snap the admiral's wand", {"item": "wand"}),
        (
            '"Drop the axe, Murt, or else!"',
            {"sort": "drop", "item": "axe", "speech": "Drop the axe, Murt, or else!"},
        ),
        (
            "Murt, you had better get out of my way",
            {"sort": "aside", "speech": "Murt, you had better get out of my way"},
        ),
        ("fill the foredeck with smoke", {"sort": "smoke", "place": "deck"}),
        ("shove Murt back onto the foredeck", {"place": "deck"}),
        ("shove Murt off the quay", {"place": None}),
    ],
)
def test_a_manoeuvre_has_its_means_sort_item_and_place(line, expected):
    found = step(line)
    assert {key: getattr(found if hasattr(found, key) else found.words, key) for key in expected} == expected


def test_each_step_keeps_its_own_words():
    first, second = reading("trip Murt, then shoot the gull").steps
    assert (first.words.text, second.words.text) == ("trip Murt", "shoot the gull")


@pytest.mark.parametrize(
    ("line", "act"), [("tickle Murt", "grapple"), ("I cast a spell to make Murt giggle", "cast")]
)
def test_an_effect_that_was_never_trained_on_is_read_from_its_cues(line, act):
    result = read(line, replace(HARBOUR, effects=(TICKLE,)))
    assert ([(s.act, s.effect, s.target) for s in result.steps], result.unsure) == (
        [(act, "tickle", "murt")],
        None,
    )


def test_a_cue_that_is_denied_or_an_effect_that_the_scene_lacks_is_not_read():
    scene = replace(HARBOUR, effects=(TICKLE,))
    assert read("I won't tickle Murt, I stab him", scene).steps[0].effect is None
    assert read("trip Murt", scene).steps[0].effect is None


@pytest.mark.parametrize(
    ("line", "target"),
    [("Admiral Zarn, what do you want from us?", "zarn"), ("talk to Murt", "murt"), ("hello, Obi", "obi")],
)
def test_talk_is_an_act_in_a_fight(line, target):
    assert (step(line).act, step(line).target, reading(line).unsure) == ("talk", target, None)
