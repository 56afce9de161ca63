"""The telling keeps to what the player said, and to what the fighters did."""

import re

import pytest

from arena.engine.state import events as ev
from arena.engine.state.steps import Act, Gist, How, Step, Wording
from arena.loading import encounters
from arena.narration import wording
from arena.narration.happenings import happenings
from arena.narration.lines import Kind
from arena.narration.narrator import Told
from arena.narration.phrases import command, intent, summary
from arena.narration.voices import voice
from arena.narration.witness import Witness
from tests.narration.test_narrator import lines, tellings
from tests.narration.test_templates import PEOPLE, say
from tests.player import Player
from tests.rulesets.elan.test_holds import held
from tests.rulesets.peril import stage
from tests.table import Table, scene


@pytest.mark.parametrize(
    ("text", "speech", "said"),
    [
        ("I whisper to Pip: is he asleep?", "I whisper to Pip: is he asleep?", "is he asleep?"),
        ("I bow and say: thank you for having us", "", "thank you for having us"),
        ("I have one word for you: run", "I have one word for you: run", "I have one word for you: run"),
        ('I say: "stop" and wave', "stop", "stop"),
    ],
)
def test_a_lead_in_is_no_part_of_what_is_said(text, speech, said):
    assert wording.spoken(Wording(text, speech=speech)) == said


def test_a_gesture_is_retold_with_the_words_that_follow_it():
    table = Table()
    line = "I hold up my lantern and tell her the town is waiting for us"
    table.do(Act.PERSUADE, "morwen", words=Wording(line))
    assert all("hold up your lantern and tell her the town is waiting for you" in t for t in tellings(table))


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
@pytest.mark.parametrize("act", [Act.PERSUADE, Act.DECEIVE, Act.INTIMIDATE])
def test_no_stock_argument_replaces_the_players_own(rules, act):
    def openings(line):
        table = Table(scene(rules=rules))
        if table.fight.need.who != "wren":
            table.turn_of("wren")
        table.do(act, "morwen", words=Wording(line))
        return {told.replace("!", ".").split(".")[0] for told in tellings(table, 20)}

    assert openings("a slice of cake, held out on the best plate").isdisjoint(openings("talk her round"))


def test_a_verb_agrees_with_its_subject_across_an_adverb():
    template = "{actor} [pull], and {target} only [grip] the tighter."
    assert (
        say(template, actor=PEOPLE["you"], target=PEOPLE["she"])
        == "You pull, and Morwen only grips the tighter."
    )


def test_a_blow_that_a_force_field_stops_is_not_dodged_as_well():
    table = stage.table(wren=stage.sheet(traits=["force field"]))
    table.do(Act.DEFEND, how=(How.BLOCK,))
    table.turn_of("grell")
    table.do(Act.STRIKE, "wren")
    assert lines(table.last, table.fight, Kind.SUMS) == ["no roll: force field"]
    found = happenings(table.last, Witness(table.last, table.fight, Told()), "villain", "normal", frozenset())
    (result,) = [moment.result for moment in found if moment.result]
    assert [template.text for template, _ in voice("peril").fitting(result)[0]] == [""]


def test_whoever_forces_a_held_foe_down_is_named():
    table = held()
    table.turn_of("ann")
    table.do(Act.GRAPPLE, "bob", how=(How.POSTURE,))
    assert all(re.search(r"You (force|bear) ", told) for told in tellings(table))


def test_a_holder_is_not_about_to_seize_whom_they_hold():
    table = held()
    assert intent(Step(Act.GRAPPLE, "bob"), table.fight, "ann").startswith("tightening the hold")
    assert intent(Step(Act.GRAPPLE, "bob", how=(How.POSTURE,)), table.fight, "ann").endswith("to the ground")


def test_nobody_is_dragged_to_themselves():
    fight = Table().fight
    assert command(Step(Act.GRAPPLE, "grell", how=(How.DRAG,)), fight, fight["wren"]).endswith("Grell away")


def test_a_status_is_not_told_of_those_who_give_up_at_once():
    table = stage.table()
    table.wins(Act.DECEIVE, "guards", effect="divide", others=("grell",))
    gained = table.one(ev.StatusGained)
    lost = Table(scene(rules="peril")).do(Act.STRIKE, "grell", dice=(3, 11))
    outcome = next(event.outcome for event in lost if isinstance(event, ev.Attack))
    events = [gained, ev.Check("guards", None, "morale", outcome)]
    found = happenings(events, Witness(events, table.fight, Told()), "hero", "normal", frozenset())
    assert [type(moment.event) for moment in found] == [ev.Check]


def test_a_foes_answer_is_never_put_in_the_heros_mouth():
    fight = encounters.load("ballroom", seed=1)
    table, says = Table(fight), fight["grell"].persona.facts[0].says
    table.do(Act.INTIMIDATE, "grell", effect="demand", sort="tell", dice=(18, 3))
    for told in tellings(table):
        assert says in told and not re.search(r"You (call out|have something|suit)|nothing", told)


def test_an_answer_that_was_given_before_is_not_denied():
    player = Player(encounters.load("ballroom", seed=1))
    assert re.search(
        "already|same", player.types("Grell, when were you last paid?", "Grell, when were you last paid?")
    )


@pytest.mark.parametrize(
    ("line", "thing", "shown"),
    [
        ("I swing the telescope round", "telescope round", "telescope"),
        ("I set the reeds alight", "reeds alight", "reeds"),
        ("I hurl a round shield", "round shield", "round shield"),
        ("I throw his own letters at him", "his own letters", "letters"),
        ("I wind it tighter", "it tighter", ""),
        ("I skip plates at him like stones on a pond", "pond", ""),
    ],
)
def test_the_means_is_shown_without_stray_words(line, thing, shown):
    assert wording.means(Wording(line, thing=thing)) == shown


def test_a_prop_is_not_named_twice_in_a_reading():
    step = Step(Act.STUNT, "grell", prop="chandelier", words=Wording(thing="chandelier loose"))
    assert summary(step, Table().fight, "wren") == "stunt · the chandelier · Captain Grell"


@pytest.mark.parametrize(
    ("line", "speech", "effect", "reply"),
    [
        ('"Your mother has the fever."', "Your mother has the fever.", None, "moved"),
        ('"One step, and I drop the lot."', "One step, and I drop the lot.", None, "says"),
        ("I back slowly into the deepest mud", "", "distract", None),
    ],
)
def test_a_reply_takes_for_granted_only_what_was_said(line, speech, effect, reply):
    table = Table(encounters.load("wyrm-ford", seed=2, rules="dvv"))
    fact = table.fight["orsolt"].persona.fact("mother")
    table.wins(Act.DECEIVE, "orsolt", words=Wording(line, speech=speech), gist=Gist("mother"), effect=effect)
    for told in tellings(table):
        assert [key for key in ("moved", "says") if getattr(fact, key) in told] == ([reply] if reply else [])


@pytest.mark.parametrize("lines", [["blow out burner"], ["Dormouse, blow out the burner", "wait"]])
def test_a_gambit_is_told_as_an_attempt_and_one_result(lines):
    player = Player(encounters.load("fondue", seed=2))
    player.types(*lines)
    story = " ".join(part.text for part in player.output if getattr(part, "kind", None) is Kind.STORY)
    assert re.search(r"to put out the spirit burner\. (FWUP|The flame ducks)", story)
    assert story.count("spirit burner") == 1


def test_an_order_to_try_a_gambit_reads_as_any_order_does():
    said = Player(encounters.load("fondue", seed=2)).types("Dormouse, blow out the burner")
    assert "Dormouse Girl: put out the spirit burner (a gambit)" in said


def test_a_change_to_a_place_is_never_at_somewhere():
    fight = Table().fight
    assert command(Step(Act.USE, effect="alter", sort="dark"), fight, "pip").endswith("at the dance floor")


def test_a_question_is_quoted_with_its_mark():
    assert dict(wording.slots(Wording(speech="what do you want")))["speech"].name == '"What do you want?"'
