import re
from random import Random

import pytest

from arena.loading import rulebook
from arena.modes.drills import quiz
from arena.modes.drills.questions import pose, recipes
from arena.narration.lines import Line
from arena.session.coach import progress

PLUS_MINUS = {"plus": 1, "blank": 0, "minus": -1}


def hit(so):
    return "hit" if so else "miss"


def successes(dice):
    return sum(die >= 7 for die in dice)


# The rulebook's answer, from the figures in the question's own text.
BY_THE_BOOK = {
    "dvv.attack": lambda *n: sum(n),
    "dvv.role": lambda *dice: sum(dice) - min(dice),
    "dvv.strikes": lambda mine, theirs: 1 + (mine - theirs) // 10,
    "dvv.ties": lambda mine, theirs: hit(mine >= theirs),
    "dvv.defeat": lambda strikes, taken: strikes - taken + 1,
    "dvv.minions": lambda total: hit(total >= 22),
    "dvv.hurt": lambda strikes: strikes - 1,
    "dvv.stunned": lambda: 1,
    "peril.attack": lambda *n: sum(n) + 2,
    "peril.target": lambda total: hit(total >= 10),
    "peril.tie": lambda mine, theirs: "tie" if mine == theirs else hit(mine > theirs),
    "peril.twelve": lambda a, b, mine, theirs: hit(a + b == 12 or mine > theirs),
    "peril.two": lambda a, b, mine, theirs: hit(a + b != 2 and mine > theirs),
    "peril.multi-target": lambda: 11,
    "peril.goons": lambda: 3,
    "elan.dice": lambda *n: sum(n),
    "elan.defence": lambda mine, theirs: hit(mine > theirs),
    "elan.damage": lambda weapon, brawn, margin, armour: weapon + brawn + margin - armour,
    "elan.hp": lambda brawn, fair: 15 + brawn,
    "elan.wounds": lambda lost, full: -(2 * lost >= full) - (4 * lost >= 3 * full),
    "elan.skills": lambda agility: agility - 2,
    "kahara.dice": lambda *dice: successes(dice),
    "kahara.hit": lambda *dice: hit(successes(dice) >= 3),
    "kahara.damage": lambda got: 10 + 10 * (got - 3),
    "kahara.minion": lambda: 2,
    "kahara.enhanced": lambda got: hit(got >= 3),
    "kahara.weak": lambda taken: 45 - taken,
}


class Desk:
    def __init__(self, *answers):
        self.answers, self.texts = list(answers), []

    def show(self, output):
        self.texts += [part.text for part in output if isinstance(part, Line)]

    def prompt(self, cue):
        return self.answers.pop(0) if self.answers else None


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.rule)
def test_the_engines_answer_is_the_rulebooks(recipe):
    assert rulebook.rule(recipe.rule)
    questions = [pose(recipe, Random(seed)) for seed in range(8)]
    for question in questions if recipe.rule in BY_THE_BOOK else ():
        words = re.findall(r"[-+]?\d+|\b(?:plus|blank|minus)\b", question.text)
        figures = [PLUS_MINUS[word] if word in PLUS_MINUS else int(word) for word in words]
        assert question.answer == BY_THE_BOOK[recipe.rule](*figures), question.text
    assert not recipe.numbers or len({question.text for question in questions}) > 1


def test_the_rules_most_often_missed_come_first_and_answered_ones_last(profile):
    for rule in ("dvv.hurt", "dvv.hurt", "dvv.ties"):
        progress.record_answer(profile, rule, False)
    progress.record_answer(profile, "dvv.attack", True)
    progress.record_play(profile, ["dvv.minions", "dvv.strikes"], ["dvv.role"], [])
    rules = [recipe.rule for recipe in quiz.choose("dvv", progress.load(profile), Random(1))]
    assert rules[:3] == ["dvv.hurt", "dvv.ties", "dvv.role"]
    assert "dvv.attack" not in rules


def test_a_wrong_answer_is_explained_and_both_kinds_are_recorded(profile):
    for rule in ("dvv.stunned", "dvv.stunned", "dvv.hurt"):
        progress.record_answer(profile, rule, False)
    desk = Desk("", "banana", "hint", "one", "99", "quit")
    assert quiz.run(desk, profile, "dvv", seed=1) == (1, 2)
    assert sum("Answer with one number" in text for text in desk.texts) == 2
    assert any(text.startswith("Not quite.") and "less one for being Hurt" in text for text in desk.texts)
    assert (progress.load(profile).right, progress.load(profile).wrong["dvv.hurt"]) == ({"dvv.stunned": 1}, 2)


def test_skipping_shows_every_answer_and_the_end_of_input_stops_it(profile):
    progress.record_play(profile, [recipe.rule for recipe in recipes()], [], [])
    assert quiz.run(Desk(*["skip"] * 9), profile, None, seed=2) == (0, quiz.LENGTH)
    assert quiz.run(Desk(), profile, "elan", seed=2) == (0, 0)


def test_a_drill_keeps_to_the_rules_that_have_been_met(profile):
    desk = Desk("skip")
    assert quiz.run(desk, profile, "peril", seed=1) == (0, 0)
    assert any("arena learn peril" in text for text in desk.texts)
    met = {"dvv.ties", "kahara.hit"}
    progress.record_play(profile, met, [], [])
    for seed in range(5):
        assert {recipe.rule for recipe in quiz.choose(None, progress.load(profile), Random(seed))} == met


def test_answers_that_cannot_be_kept_bring_one_warning(profile, monkeypatch):
    progress.record_play(profile, ["dvv.ties", "dvv.hurt"], [], [])
    monkeypatch.setattr(progress, "record_answer", lambda *_: False)
    desk = Desk("skip", "skip")
    quiz.run(desk, profile, "dvv", seed=1)
    assert sum("were not kept" in text for text in desk.texts) == 1
