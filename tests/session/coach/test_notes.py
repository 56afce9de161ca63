from dataclasses import dataclass

import pytest

from arena.engine.state.events import Event
from arena.loading import rulebook
from arena.narration.board import Board
from arena.narration.lines import Kind, Line
from arena.session.coach import progress
from arena.session.coach.notes import Coach, note
from arena.session.mode import Mode
from arena.storage.profile import Profile
from tests.player import Player
from tests.table import scene, spec

LINES = ("kick Grell", "threaten Grell", "end turn", "punch Grell", "end turn")


class Coached(Player):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.coach = Coach(self.game.profile)
        self.replies = [(1, self.coach.annotate(self.game, self.output))]

    def types(self, *lines):
        for line in lines:
            turn = self.fight.round
            super().types(line)
            self.output = self.coach.annotate(self.game, self.output)
            self.replies.append((turn, self.output))
        return self.text

    @property
    def notes(self):
        return [(turn, part.text) for turn, reply in self.replies for part in reply if is_note(part)]


def is_note(part):
    return isinstance(part, Line) and part.kind is Kind.TEACHING


def duel(**options):
    return scene(
        spec() | {"props": []},
        seed=1,
        pip=None,
        imp=None,
        guards=None,
        wren={"sheets": {"dvv": {"health": 30}}},
        **options,
    )


def test_the_first_note_explains_the_first_roll_and_stands_under_its_sums():
    player = Coached(duel())
    player.types("kick Grell")
    assert player.notes == [(1, note(rulebook.rule("dvv.attack")).text)]
    at = next(at for at, part in enumerate(player.output) if is_note(part))
    assert player.output[at - 1].kind is Kind.SUMS


def only_new(*rules):
    progress.record_play(
        Profile.default(), [], [], [rule.id for rule in rulebook.rules_of() if rule.id not in rules]
    )


def above_the_note(player):
    (above,) = (
        reply[at - 1] for _, reply in player.replies for at, part in enumerate(reply) if is_note(part)
    )
    return above


def test_a_note_stands_under_its_own_roll_when_a_paragraph_has_several():
    only_new("dvv.minions")
    player = Coached(scene(seed=1, pip=None))
    player.types("shoot the imp and the queen")
    assert "against 22" in above_the_note(player).text  # a minion's flat defence


def test_a_note_on_something_without_dice_stands_under_its_story_and_not_under_the_villains_rolls():
    only_new("dvv.defeat")
    player = Coached(scene(seed=1, pip=None), own_dice=True)
    player.types("shoot the imp, then end turn", "6 6 6")
    assert player.events("down", who="imp")
    assert player.events("turn_began", who="morwen")
    above = above_the_note(player)
    assert above.kind is Kind.STORY
    assert "imp" in above.text


def test_a_note_on_what_the_board_shows_stands_under_the_board():
    only_new("arena.intent")
    assert isinstance(above_the_note(Coached(duel())), Board)


def test_a_status_in_the_sums_is_no_occasion_to_explain_stunts():
    only_new("arena.stunts")
    fight = duel(rules="kahara")
    fight["wren"].conditions = (fight.stage.conditions["snared"],)
    player = Coached(fight)
    assert "Snared" in player.types("threaten Grell")
    assert not player.notes


def test_there_is_at_most_one_note_a_turn_and_none_comes_twice_even_in_another_game():
    notes = []
    for _ in range(2):
        player = Coached(duel())
        player.types(*LINES, "undo", "end turn")
        turns = [turn for turn, _ in player.notes]
        assert len(turns) == len(set(turns)) >= 2
        notes += [text for _, text in player.notes]
    assert len(notes) == len(set(notes))


def test_a_rule_that_has_just_come_up_goes_before_one_that_keeps_coming(profile):
    progress.record_play(
        profile, [], [], ["dvv.attack", "dvv.first", "dvv.rounds", "dvv.actions", "arena.intent"]
    )
    player = Coached(duel(morwen=None))
    player.types("kick Grell", "end turn", "steal the axe from Grell")
    assert "Stealing" in player.notes[-1][1]


@pytest.mark.parametrize(
    ("rule", "mark"),
    [
        ("dvv.strikes", "(source)"),
        ("dvv.ties", "(source, partly our ruling)"),
        ("dvv.mobs", "(our ruling)"),
        ("arena.wise", "(our house rule)"),
    ],
)
def test_a_note_says_whose_rule_it_is(rule, mark):
    assert mark in note(rulebook.rule(rule)).text


def test_every_note_fits_two_rows_of_a_wide_screen():
    assert max(len(note(rule).text) for rule in rulebook.rules_of()) <= 2 * 94


def test_coach_off_is_remembered_and_progress_is_still_kept(profile):
    assert "are off" in Coached(duel()).types("coach off")
    player = Coached(duel())
    player.types("kick Grell")
    assert not player.notes
    assert progress.load(profile).mark("dvv.attack") is progress.Mark.USED
    player.types("Coach ON", "kick Grell")
    assert player.notes


def test_a_mode_that_teaches_keeps_the_coach_quiet(profile):
    @dataclass(frozen=True)
    class Teacher(Mode):
        def about(self, game):
            return super().about(game)._replace(teaching=True)

    player = Coached(duel(), Teacher())
    player.types("kick Grell")
    assert not player.notes
    assert progress.load(profile).used["dvv.attack"]
    assert not progress.load(profile).noted


def test_a_watched_game_records_nothing(home, profile):
    player = Coached(scene(seed=1, pip=None, imp=None, guards=None, morwen=None), auto=True)
    assert player.fight.over
    assert not player.notes
    assert not progress.file(profile).path.exists()


def test_the_coach_only_adds_lines():
    plain, coached = Player(duel()), Coached(duel())
    for line in LINES:
        plain.types(line), coached.types(line)
        assert [part for part in coached.output if not is_note(part)] == plain.output
    assert any(isinstance(part, Event) for part in plain.output)
    assert coached.game.log == plain.game.log


def test_a_damaged_file_is_mentioned_once_and_notes_still_do_not_repeat(home, profile):
    home.mkdir()
    progress.file(profile).path.write_text("{")
    player = Coached(duel())
    player.types(*LINES)
    warnings = [
        part for _, reply in player.replies for part in reply if "damaged" in getattr(part, "text", "")
    ]
    assert len(warnings) == 1
    assert len(player.notes) == len({text for _, text in player.notes}) >= 2
    assert progress.file(profile).path.read_text() == "{"
