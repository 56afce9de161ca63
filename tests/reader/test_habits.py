"""A text adventurer's habits, which hold by rule."""

from dataclasses import replace

import pytest

from ai.reader import Memory, Person, Thing, answer, read
from arena.engine.state.steps import How, Step
from arena.loading import encounters
from arena.session.scenes import for_reader
from tests.reader.harbour import HARBOUR, ME, items, reading, step

AT_BOTH_STRENGTHS = True
LITTERED = replace(
    HARBOUR, loose=(Thing("lantern", "lantern", zone="quay"), Thing("oar", "oar", zone="quay"))
)


def after(first, second, scene=HARBOUR):
    return read(second, scene, Memory().after(read(first, scene).steps, scene))


def with_people(*people):
    return replace(HARBOUR, people=(*HARBOUR.people, *people))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("x dagger", "drop it", {"act": "use", "item": "dagger", "how": (How.DROP,)}),
        ("examine the lantern", "pick it up", {"act": "use", "item": "lantern", "how": (How.TAKE,)}),
        ("x dagger", "throw it at Murt", {"act": "shoot", "item": "dagger", "target": "murt"}),
        ("look at the crane", "drop it on the guards", {"act": "stunt", "prop": "crane", "target": "guards"}),
        ("x pillar", "hide behind it", {"act": "hide", "prop": "pillar"}),
        ("x gull", "shoot it", {"act": "shoot", "target": "gull"}),
        ("x dagger", "leg it", {"act": "flee", "item": None}),
    ],
)
def test_it_is_the_last_thing_spoken_of(first, second, expected):
    (only,) = after(first, second).steps
    assert {field: getattr(only, field) for field in expected} == expected


def test_it_reaches_back_along_a_chain_and_them_to_a_list():
    assert [(s.act, s.item) for s in reading("x rope. drop it").steps] == [("ask", "rope"), ("use", "rope")]
    assert [s.item for s in after("x dagger and rope", "drop them").steps] == ["dagger", "rope"]


@pytest.mark.parametrize(
    ("line", "things"),
    [
        ("drop the dagger and the rope", ["dagger", "rope"]),
        ("drop sword and dagger", ["sword", "dagger"]),
        ("drop the rope, the crossbow and the sword", ["rope", "crossbow", "sword"]),
        ("take all", ["lantern", "oar"]),
        ("take everything except the oar", ["lantern"]),
        ("drop all but the sword", ["dagger", "crossbow", "rope", "bandages"]),
    ],
)
def test_a_list_of_things_gives_a_step_for_each(line, things):
    result = read(line, LITTERED)
    assert ([(s.act, s.item) for s in result.steps], result.unsure) == ([("use", id) for id in things], None)


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("shoot everyone except the admiral", {"murt", "guards", "gull"}),
        ("attack everybody but Murt", {"zarn", "guards", "gull"}),
        ("shoot all of them apart from the gull and the guards", {"zarn", "murt"}),
        ("blast all but Murt", {"zarn", "guards", "gull"}),
        ("shoot everyone", {"zarn", "murt", "guards", "gull"}),
    ],
)
def test_everyone_is_every_foe_who_is_not_spared(line, targets):
    assert (set(step(line).targets), reading(line).unsure) == (targets, None)


def test_a_slip_for_a_name_is_mended_though_it_is_a_word():
    scene = with_people(Person("gunnar", "Gunnar", False, "lieutenant", zone="rigging"))
    assert (read("stab gunner", scene).steps[0].target, read("stab gunner", scene).unsure) == ("gunnar", None)


def test_both_takes_in_two_who_share_a_name():
    goons = (Person(id, f"the {id} goon", False, "minion", zone="quay") for id in ("tall", "short"))
    assert set(read("shoot both goons", with_people(*goons)).steps[0].targets) == {"tall", "short"}
    assert (How.BOTH in step("attack him with both").how, step("attack him with both").others) == (True, ())


@pytest.mark.parametrize("line", ["attack someone else", "stab another one", "shoot a different enemy"])
def test_someone_else_is_another_foe(line):
    result = after("stab Murt", line)
    assert (result.steps[0].target in {"zarn", "guards", "gull"}, result.unsure) == (True, None)


def test_the_last_one_answers_a_question():
    asked = reading("stab the goblin")
    assert answer("the last one", asked, HARBOUR).steps[0] == asked.options[-1]


def test_chained_commands_are_all_read_or_the_rest_is_given_back():
    assert [s.place for s in reading("go to the rigging then go to the foredeck").steps] == [
        "rigging",
        "deck",
    ]
    long = reading("kick Murt. shoot the gull. hide. taunt the admiral")
    assert ([s.act for s in long.steps], long.left) == (["strike", "shoot", "hide"], "taunt the admiral")


@pytest.mark.parametrize(
    "line",
    [
        "Obi, stop attacking",
        "Obi, stay back",
        "Obi, leave her to me",
        "Obi, don't attack",
        "tell Obi to stand down",
        "Obi stop",
    ],
)
def test_an_ally_can_be_told_to_stop(line):
    (only,) = reading(line).steps
    assert (only.act, only.target, only.order) == ("order", "obi", Step("wait"))


@pytest.mark.parametrize(
    "line",
    ["I refrain from stabbing Murt", "I decide against shooting her", "I resist the urge to kick Murt"],
)
def test_a_deed_that_is_forgone_spends_nothing(line):
    assert [s.act for s in reading(line).steps] == ["none"]


@pytest.mark.parametrize("line", ["shoot steve", "kick gertrude", "stab the postman"])
def test_an_unknown_name_is_asked_about_whoever_was_last_hit(line):
    assert reading(line).unsure == reading(line, foe="murt").unsure == "target"


@pytest.mark.parametrize(("name", "typed"), [("Bjørn", "bjorn"), ("Łukasz", "lukasz"), ("Þóra", "thora")])
def test_a_name_is_found_as_an_english_keyboard_types_it(name, typed):
    scene = with_people(Person("new", name, False, "minion"))
    assert (read(f"stab {typed}", scene).steps[0].target, read(f"stab {typed}", scene).unsure) == (
        "new",
        None,
    )


def test_the_usual_verbs_of_a_text_adventure():
    assert (step("x me").target, step("x me").topic) == ("isk", "look")
    assert (step("put the rope on the crane").item, step("put the rope on the crane").how) == (
        "rope",
        (How.DROP,),
    )


def test_a_foe_can_be_thrown_at_another():
    hurl = step("I hurl the gull at the admiral")
    assert (hurl.act, hurl.targets, hurl.effect, hurl.item) == ("strike", ("gull", "zarn"), "push", None)


def test_a_verb_can_name_the_weapon():
    scene = replace(HARBOUR, me=replace(ME, items=items("dagger", "sling")))
    (shot,) = read("sling a stone at Murt", scene).steps
    assert (shot.act, shot.item, shot.words.thing, How.THROWN in shot.how) == ("shoot", "sling", "", False)


@pytest.mark.parametrize(
    "line", ['"Hetty, please, you have to help us."', "persuade Hetty", "threaten Hetty"]
)
def test_words_for_a_neutral_go_to_the_neutral(line):
    scene = with_people(Person("hetty", "Hetty", True, "minion", pronoun="she", neutral=True))
    assert read(line, scene).steps[0].target == "hetty"


@pytest.mark.parametrize(
    ("line", "act", "target"),
    [
        ("I pretend to faint so she drops her guard", "deceive", "zarn"),
        ("I surrender, if she lets Obi go", "persuade", "zarn"),
        ("Murt, you are the cleverest man I have ever met, so let us by", "persuade", "murt"),
        ("Say uncle, Murt, or the dog starts chewing", "intimidate", "murt"),
    ],
)
def test_speech_is_taken_as_it_is_meant(line, act, target):
    assert (step(line).act, step(line).target) == (act, target)


@pytest.mark.parametrize("line", ["shoot steve", "shoot at dave", "threaten bob"])
def test_a_stranger_is_asked_about_in_a_shipped_scene(line):
    assert read(line, for_reader(encounters.load("ballroom", seed=3))).unsure == "target"


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("obi get off the quay!! the gull is going to blow", "move"),
        ("Obi, stop yelling at Murt and hide", "hide"),
        ('"Obi, stop preaching at the bosun and patch yourself up!"', "heal"),
        ('"Obi, you have done enough, get back here!"', "move"),
    ],
)
def test_an_order_is_the_deed_that_is_asked_of_the_ally(line, act):
    assert step(line).order.act == act


def test_a_call_to_give_up_asks_for_nothing_to_be_given():
    assert step("Murt, give up").sort in (None, "leave")


def test_the_hero_never_lacks_their_own_weapon():
    assert reading("break the lamp with my sword").missing is None


def test_a_question_after_chatter_is_answered():
    assert step("whoa thats a lot. whats a bosun").act == "ask"
