import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.narration.board import board
from arena.narration.lines import Kind, Line, Question
from arena.ui import layout
from arena.ui.drawing import draw
from tests.table import scene

WORDS = st.lists(
    st.sampled_from(["a", "+11", "1)", "·", "chandelier", "-2", "龍の騎士", "e\u0301lan", "x" * 15])
)


@settings(derandomize=True, max_examples=60, database=None, deadline=None)
@given(WORDS, st.integers(29, 199), st.sampled_from(Kind))
def test_rows_fit_and_break_only_between_words(words, width, kind):
    (*_, block) = layout.blocks([Line(kind, " ".join(words))], width)
    assert all(layout.columns(row) <= width for row in block.text.split("\n"))
    assert block.text.removeprefix(">").split() == words


def test_a_word_wider_than_the_screen_is_cut_and_loses_nothing():
    assert list(layout.wrap("龍" * 25, 20)) == ["龍" * 10, "龍" * 10, "龍" * 5]


def test_a_wrapped_roll_hangs_and_keeps_each_modifier_with_its_name():
    (block,) = layout.blocks([Line(Kind.SUMS, "4+6+3 +11 Agility +5 Melee = 29 · miss")], 29)
    assert block.text.split("\n") == ["    4+6+3 +11 Agility", "      +5 Melee = 29 · miss"]


def test_choices_that_do_not_fit_on_a_row_get_one_each():
    question = [Question.numbered("At whom?", ["kick Grell (55%)", "kick the imp"], "Or say more.")]
    (block,) = layout.blocks(draw(question, 60), 60)
    assert block.text == "At whom?  1) kick Grell (55%)  2) kick the imp  Or say more."
    (block,) = layout.blocks(draw(question, 40), 40)
    assert block.text == "At whom?\n  1) kick Grell (55%)\n  2) kick the imp\n  Or say more."


def test_sums_and_notes_stay_with_their_story_and_the_rest_stands_apart():
    kinds = (
        Kind.STORY,
        Kind.SUMS,
        Kind.TEACHING,
        Kind.INFO,
        Kind.STORY,
        Kind.HEADING,
        Kind.BOARD,
        Kind.QUESTION,
    )
    texts = [block.text.strip() for block in layout.blocks([Line(kind, kind) for kind in kinds], 80)]
    assert "/".join(texts) == "story/sums/teaching//info//story//heading/board//question"


@pytest.mark.parametrize(
    ("kind", "text", "spoken"),
    [
        (Kind.SUMS, "[-][0][+][+] +2 Axes = 3 · miss", "minus blank plus plus, +2 Axes = 3, miss"),
        (Kind.SUMS, "3 dice [10 8 1]", "3 dice (10 8 1)"),
        (Kind.INFO, "Margin −1  [dvv.attack, arena.wise]", "Margin -1  (dvv.attack, arena.wise)"),
        (Kind.INFO, "Try `kick [bold] Bob`.", 'Try "kick [bold] Bob".'),
        (Kind.STORY, "He says `a · b` [1].", "He says `a · b` [1]."),
    ],
)
def test_plain_puts_symbols_in_words(kind, text, spoken):
    assert layout.in_words(Line(kind, text)).text == spoken


def test_a_board_is_straight_whatever_the_script_of_its_names():
    seen = scene(wren={"name": "李小龍"}, pip={"name": "Zoe\u0308"})
    rows = [line.text for line in draw([board(seen)], 100) if "dance floor" in line.text]
    margins = {
        row.partition("dance floor")[0].replace("李小龍", "123456").replace("\u0308", "") for row in rows
    }
    assert len(margins) > 2
    assert len(set(map(len, margins))) == 1
