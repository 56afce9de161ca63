import pytest

from arena.loading.line_numbers import Lines

TEXT = '''\
title = """one
tier = "two" # [[cast]]
"""
when = 1979-05-27 07:32:00.5
[[scenes]]
[[scenes.cast]]
id = 'a]'
[[scenes]]
[[scenes.cast]]
[[scenes.cast]]
items = [  # ]
    "rope",
    [1.5, 2], { name = "x", "Its Tags" = [
        "a"] },
]
[scenes.cast.sheets.dvv]
skills.melee = 3'''


@pytest.mark.parametrize(
    ("where", "line"),
    [
        (("when",), 4),
        (("tier",), 1),
        (("scenes", 0, "cast", 0, "id"), 7),
        (("scenes", 1, "cast", 0, "id"), 9),
        (("scenes", 1, "cast", 1, "items", 0, "name"), 12),
        (("scenes", 1, "cast", 1, "items", 2, "its_tags", 0), 14),
        (("scenes", 1, "cast", 1, "sheets", "dvv"), 16),
        (("scenes", 1, "cast", 1, "sheets", "dvv", "skills", "melee"), 17),
    ],
)
def test_a_value_is_on_its_line_and_a_missing_one_on_its_tables(where, line):
    assert Lines(TEXT).of(where) == line
