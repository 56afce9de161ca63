"""Questions to the game, in the staged fights of benchmarks/questions, whose files give the figures."""

import re
import tomllib

import pytest

from ai import reader
from ai.reader import Reading, Topic
from ai.reader.training import corpus
from arena.engine.state.steps import Act, Step
from arena.loading import encounters, rulebook
from arena.loading.files import shipped
from arena.modes.drills import quiz
from arena.modes.starting import Start, new_game
from arena.narration.lines import Line
from arena.session import answers, conversation
from arena.session.answers import rules
from arena.session.answers import topics as topics_module
from arena.session.answers.query import Query
from arena.session.coach import progress
from arena.session.context import Context
from arena.session.interpret import interpret
from arena.session.meanings import Invoke
from arena.session.reply import in_words
from arena.session.scenes import for_reader
from arena.storage.profile import Profile
from benchmarks.questions.__main__ import HERE, ask, staged
from tests.modes.test_drills import Desk
from tests.player import Player


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return {name: staged(name, Profile(tmp_path_factory.mktemp(name))) for name in ("mill", "roof")}


def topics(output):
    return [part["topic"] for part in output if isinstance(part, dict) and part["event"] == "answer"]


def bare(text):
    return re.sub("[^a-z0-9 ]", "", text.lower()).strip()


def put(game, text, topic, **step):
    """The reply to a question that the reader has read just so."""
    twin = game.at(game.now)
    twin.log = list(game.log)
    answers.answer(twin, Reading(text, (asked := Step(Act.ASK, topic=topic, **step),)), asked)
    output = twin.reply()
    assert twin.now is game.now
    return topics(output), " ".join(part.text for part in output if isinstance(part, Line))


@pytest.mark.parametrize(
    ("topic", "text", "fact"),
    [
        ("look", "describe Hodge", "broken nose"),
        ("health", "how is Hodge", "1 of 3 Strikes"),
        ("place", "where is the barge", "(2 moves away)"),
        ("place", "where is the barge", "The way is by the jetty. You cannot get there"),
        ("intent", "what will Voss do", "taking aim at Bram"),
        ("odds", "what's the chance Hodge hits me", "chance to strike you"),
        ("advice", "Hodge's weakness", "study Hodge"),
        ("prospects", "can we win", "2 standing against 7"),
        ("why", "why did that miss", "short by 3"),
        ("recap", "who hit me", "Hodge tried to strike you with the axe, and hit for 1 Strike"),
        ("rule", "what does slick mean", "falls over"),
        ("rule", "how does tripping work", "on the floor"),
        ("sheet", "my best stat", "Agility, at 13"),
        ("gear", "who has the keys", "Hodge"),
        ("goal", "what's my goal", "5 rounds left"),
        ("help", "how do I save", "`save NAME`"),
    ],
)
def test_each_topic_is_answered_from_the_state_and_the_log(games, topic, text, fact):
    given, reply = put(games["mill"], text, topic)
    assert given == [topic]
    assert fact in reply


@pytest.mark.parametrize("topic", list(Topic))
def test_no_topic_gives_away_a_hiding_place_a_weakness_or_a_fact(games, topic):
    game = games["mill"]
    assert (game.fight["slink"].zone, game.fight["slink"].last_seen) == ("jetty", "barge")
    about_slink = put(game, "and Slink?", topic, target="slink")[1]
    assert not any(word in about_slink for word in ("jetty", "Prone"))
    about_jetty = put(game, "who is on the jetty", topic, place="jetty")[1]
    assert not any("Slink" in said and "jetty" in said for said in about_jetty.split(". "))
    assert "Who:" not in about_jetty
    about_voss = put(game, "what does Voss want or fear", topic, target="voss")[1]
    assert not any(word in about_voss for word in ("eels", "bishop"))


@pytest.mark.parametrize(("topic", "text"), [("look", "is it Thursday"), ("rule", "explain wild shape")])
def test_with_no_answer_it_says_so_and_does_not_show_the_room(games, topic, text):
    given, reply = put(games["mill"], text, topic)
    assert given == []
    assert reply.startswith("I ")
    assert "grinding floor" not in reply


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("what's his brawn?", "Superb"),
        ("why did that miss?", "short by 2"),
        ("does a tie count as a hit?", "defender"),
    ],
)
def test_a_question_at_a_call_is_answered_and_not_marked(games, question, fact):
    assert ask(games["roof"], question, fact)[0] == "answered"


@pytest.mark.parametrize("question", ["how hurt is Hodge?", "where is Hodge?", "what will Hodge do?"])
def test_neighbouring_questions_about_someone_get_one_sentence_with_all_three_facts(games, question):
    first = ask(games["mill"], question, "")[1].split(". ")[0]
    assert all(fact in first for fact in ("1 of 3 Strikes", "the grinding floor", "about to strike you"))


@pytest.mark.parametrize("kind", topics_module.ANSWERS)
@pytest.mark.parametrize("text", ["and Slink?", "what about the jetty", "what does Voss want or fear", "eh"])
def test_no_kind_of_answer_gives_a_secret_away_or_fails_at_a_call(games, kind, text):
    for game in games.values():
        found = topics_module.ANSWERS[kind][1](Query(game, text, Step(Act.ASK)))
        reply = " ".join(part.text for part in in_words(found) if isinstance(part, Line))
        assert not re.search(r"eels|bishop|Slink (is|was) at|jetty[^.]*: [^.]*Slink", reply)


def test_every_kind_that_was_trained_has_an_answer_and_no_example_is_a_benchmark_question(games):
    kinds = tomllib.loads((corpus.FOLDER / "questions.toml").read_text(encoding="utf-8"))
    assert {*kinds} == {*topics_module.ANSWERS, "talk", "deed"}
    assert {*kinds} == {*reader.question_kinds("why?", for_reader(games["mill"].seen), {})}
    subjects = tomllib.loads((corpus.FOLDER / "rules.toml").read_text(encoding="utf-8"))
    assert {*subjects} == {*shipped("rule-search")["subjects"]} == {*reader.rule_subjects("why?")}
    examples = {
        bare(line)
        for kind in (*kinds.values(), *subjects.values())
        for line in re.split(r"[|\n]", kind["lines"])
    }
    rows = (HERE / "guard.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert examples.isdisjoint(bare(row.split("\t")[1]) for row in rows)


def test_a_doubtful_question_gets_both_answers_and_a_very_doubtful_one_gets_none(games, monkeypatch):
    def reply(**shares):
        kinds = dict.fromkeys([*topics_module.ANSWERS, "deed"], 0.0) | shares
        monkeypatch.setattr(topics_module, "_kinds", lambda *_: kinds)
        return put(games["mill"], "how do things stand", None)

    given, both = reply(health=0.6, goal=0.4)
    assert given == ["health"]
    assert both.index("2 of 3 Strikes") < both.index("millwheel")
    assert "millwheel" not in reply(health=0.85, goal=0.15)[1]
    given, none = reply(health=0.2, goal=0.2, recap=0.2, advice=0.2, gear=0.2)
    assert (given, none[:13]) == ([], "I am not sure")


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("does Voss have a bow?", "carried by Baroness Voss && !crossbow"),
        ("what is Charm for?", "attribute && pleas"),
        ("what is Artful Dodger?", "Agility stands in"),
        ("how likely is it I can intimidate Hodge?", "Intimidation"),
        ("odds of shooting Voss?", "72%"),
        ("what did the enemies do?", "Voss && Hodge && thugs"),
    ],
)
def test_a_question_gets_its_own_fact(games, question, fact):
    assert ask(games["mill"], question, fact)[0] == "answered"


def test_a_question_leaves_the_dice_waiting():
    player = Player(encounters.load("ballroom", seed=3), own_dice=True)
    player.types("stab Grell")
    waiting = player.fight
    assert "3 of 3" in player.types("how hurt is Grell?")
    assert (topics(player.output), player.fight) == (["health"], waiting)


def test_a_question_is_answered_in_an_adventures_room():
    game = new_game(Start("adventure", "late-koschei", seed=3))
    conversation.start(game)
    assert topics(conversation.submit(game, "what's my best skill?")) == ["sheet"]


def test_a_drill_answers_a_question_on_the_rules_without_marking_it(profile):
    progress.record_play(profile, ["dvv.attack"], [], [])
    desk = Desk("who wins a tie?", "quit")
    assert quiz.run(desk, profile, "dvv", seed=1) == (0, 0)
    assert any("Heroes win ties" in text for text in desk.texts)


def test_a_question_with_a_name_before_it_is_for_them_and_their_shrug_is_their_own():
    player = Player(encounters.load("cockcrow", seed=3))
    first = player.types("Noll, what do the dead fear?")
    assert (topics(player.output), [each["who"] for each in player.events("said")]) == ([], ["sexton"])
    second = player.types("Noll, do you like jam?")
    assert "lying down" in first
    assert "lying down" not in second


def test_the_roll_at_hand_and_its_dice_are_explained():
    player = Player(encounters.load("ballroom", seed=3), own_dice=True)
    player.types("stab Grell")
    assert "against 3d6" in player.types("what number do I need again?")
    assert "3 dice of 6 sides" in player.types("what does 3d6 mean?")


@pytest.mark.parametrize(
    "line", ["could I surrender?", "can I guard Pip?", "could I get that axe off Grell?"]
)
def test_an_attempt_is_not_taken_for_a_question_on_the_rules(line):
    player = Player(encounters.load("ballroom", seed=3))
    assert "Do it?" in player.types(line)


def test_each_subject_names_rules_and_entries_that_exist():
    for name in {name for names in shipped("rule-search")["subjects"].values() for name in names}:
        rule_id, _, opening = name.partition("/")
        assert f"- {opening}" in rulebook.rule(rule_id).text if opening else rulebook.rule(rule_id), name


@pytest.mark.parametrize(
    ("scene", "question", "fact"),
    [
        ("mill", "what good does cover do?", "Cover && −2 && !Grappling"),
        ("roof", "what good does cover do?", "elan.cover"),
        ("mill", "what if I have no strikes left?", "dvv.defeat"),
    ],
)
def test_a_subject_is_answered_by_the_rule_in_play(games, scene, question, fact):
    found = rules.of_the_rules(question, games[scene].seen.stage.system)
    reply = " ".join(line.text for line in found)
    assert all((part.lstrip("!") in reply) != part.startswith("!") for part in fact.split(" && "))


def test_a_subject_that_the_system_lacks_gets_no_other_rule():
    assert rules.of_the_rules("is there a bonus for flanking?", "dvv") == []


@pytest.mark.parametrize(
    "line",
    ["y did korda miss", "dodge skill?", "hit points?", "wat is a miss", "can i dodge", "explain the miss"],
)
def test_a_question_at_a_call_is_never_marked(games, line):
    assert not isinstance(interpret(line, Context(games["roof"])), Invoke)


@pytest.mark.parametrize(
    "line", ["hit", "miss?", "is it a hit?", "um, a hit maybe?", "I hit Korda?", "y", "3 beats 1 so it hits"]
)
def test_a_hesitant_answer_at_a_call_is_marked(games, line):
    assert isinstance(interpret(line, Context(games["roof"])), Invoke)


@pytest.mark.parametrize(
    ("scene", "question", "facts"),
    [
        ("mill", "can i do magic??", "you have no powers && !Hodge has"),
        ("mill", "is Bram an ally?", "Bram is on your side"),
        ("mill", "which side is Hodge on?", "Hodge is against you"),
        ("mill", "where is the hidden guy?", "Slink is hidden && !Hodge"),
        ("roof", "is there a kinder way than shooting?", "persuade Korda && !shoot"),
    ],
)
def test_an_answer_is_about_whom_and_what_was_asked(games, scene, question, facts):
    verdict, reply = ask(games[scene], question, facts)
    assert verdict == "answered", reply


@pytest.mark.parametrize(
    ("scene", "question", "other"),
    [
        ("mill", "where is the wizard?", "Hodge"),
        ("mill", "could I get to the jetty without fighting?", "strike"),
        ("mill", "would I be harder to hit in the loft?", "Hodge"),
        ("roof", "would he survive if he fell off the edge?", "shoot Korda"),
    ],
)
def test_no_other_deed_or_person_stands_in_for_the_one_asked_about(games, scene, question, other):
    assert other not in ask(games[scene], question, ".")[1]
