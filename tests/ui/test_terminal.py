"""Starting the program is the slow part, so tests that leave the game as it was share one."""

import re
import sys

import pytest

from arena.ui.terminal import COLOURS
from tests.table import SCENES

if sys.platform == "win32":
    pytest.skip("pexpect has no pseudo-terminals on Windows", allow_module_level=True)

from tests.ui.screen import CTRL_C, CTRL_D, CTRL_U, DOWN, ENTER, TAB, UP, Screen

BALLROOM = SCENES / "ballroom.toml"
STUNT = "I cut the rope and drop the chandelier on the guards"
MARKUP = "<b>{name}</b> [red] &amp; %s"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Screen("play", BALLROOM, "--seed", 1, home=tmp_path_factory.mktemp("home")) as screen:
        yield screen.prompts()


@pytest.fixture
def table(shared):
    yield shared
    shared.press(CTRL_U).prompts()


def test_the_toolbar_follows_the_line_as_it_is_typed(table):
    table.press("kick Grell").until(lambda: re.search(r"strike.*Captain Grell.*Brawl · \d+%", table.toolbar))
    table.press(CTRL_U + "threaten the imp").until(lambda: "intimidate · the imp" in table.toolbar)
    assert "Intimidation" in table.toolbar
    assert table.rows[-1].strip() == table.toolbar


def test_the_toolbar_explains_a_command(table):
    table.press("map").until(lambda: "map:" in table.toolbar)
    assert table.toolbar == "map: who is where"


def test_names_are_marked_by_kind_and_not_by_colour_alone(table):
    table.press("push Grell at Pip by the fountain")
    table.until(lambda: table.line.endswith("fountain") and table.cell("fountain").underscore)
    marked = [table.cell(word) for word in ("Grell", "Pip", "fountain")]
    assert len({cell.fg for cell in marked} - {"default"}) == 3
    assert all(cell.underscore for cell in marked)
    assert (table.cell("push").fg, table.cell("push").underscore) == ("default", False)


def test_tab_completes_a_name_and_nothing_is_offered_without_it(table):
    table.press("drop the chand").until(lambda: table.line.endswith("chand"))
    assert "chandelier" not in {row.strip() for row in table.rows}
    table.press(TAB).until(lambda: table.line == "> drop the chandelier")


def test_the_completion_menu_makes_room_at_the_foot_of_the_screen(table):
    table.press("help" + ENTER).shows("quit").prompts()
    assert table.screen.cursor.y >= 22
    table.press("kick the c" + TAB)
    table.until(lambda: {"Captain", "chandelier", "curtains"} <= {row.strip() for row in table.rows})
    table.press(TAB).until(lambda: table.line == "> kick the Captain")


def test_ctrl_c_drops_the_line_and_spends_nothing(table):
    table.press("punch Morwen").until(lambda: "%" in table.toolbar)
    table.press(CTRL_C).prompts()
    table.press("undo" + ENTER).shows("nothing to take back")


def test_a_pasted_paragraph_is_one_line_that_waits_for_enter(table):
    table.press("\x1b[200~kick\r\n  Grell \x1b]0;title\x07\r\n\x1b[201~").until(lambda: "%" in table.toolbar)
    assert table.line == "> kick Grell  ]0;title"
    assert table.screen.title == ""


def test_pasted_commands_are_played_in_turn(table):
    table.press("\x1b[200~inventory\r\nrules ties\r\nmap\r\n\x1b[201~" + ENTER).shows(
        "Each branch is one move."
    )
    assert table.words.index("dvv.ties") < table.words.index("> map")


def test_a_paste_past_the_limit_is_refused(table):
    table.press(f"\x1b[200~{'ha ' * 700}\x1b[201~").until(lambda: "too long" in table.toolbar)
    table.press(ENTER).until(lambda: "too long" not in table.toolbar and table.line == ">")


def test_narrow_and_wide_screens_and_a_resize(home):
    def story():
        return [row for row in screen.rows if row and not row.startswith(">")]

    with Screen("play", BALLROOM, "--seed", 1, home=home, rows=70, columns=30) as screen:
        screen.prompts().shows("Queen Morwen rises from her throne, and every door slams shut.")
        assert max(map(len, story())) < 30
        screen.press(STUNT).until(lambda: re.search(r"^stunt .* guards .* \d+%$", screen.toolbar))
        screen.press(CTRL_U).prompts()
        screen.resize(70, 200)
        screen.until(lambda: "Tab completes names" in screen.toolbar)
        screen.press(STUNT + ENTER).until(lambda: screen.line == "1 action left >")
        assert 70 < max(map(len, story())) <= 100
        screen.resize(70, 30)
        screen.until(lambda: screen.toolbar.endswith("Tab"))
        screen.press("help" + ENTER).shows("Say what your hero does, in your own words. For example:")
        assert screen.prompts().press(CTRL_D).ends() == 0


def test_typing_ahead_markup_and_history_between_runs(home, tmp_path):
    scene = tmp_path / "odd.toml"
    odd = BALLROOM.read_text(encoding="utf-8").replace("Captain Grell", f"Grell {MARKUP}")
    scene.write_text(odd.replace("The music stops.", r"\u001b]0;owned\u0007\u001b[2JHush."), encoding="utf-8")
    speech = f'threaten Morwen: "You will regret it! {MARKUP}"'
    with Screen("play", scene, "--seed", 1, home=home, rows=80, columns=120) as screen:
        screen.press(speech + ENTER + "sheet" + ENTER)  # before the game has started, let alone its reader
        screen.shows("Attributes:").prompts()
        assert "]0;owned [2JHush." in screen.words
        assert screen.screen.title == ""
        assert any(row.startswith(f"  Grell {MARKUP}") for row in screen.rows)
        assert f"You will regret it! {MARKUP}" in screen.words.partition("intimidate")[2]
        assert screen.press(CTRL_C).ends() == 0

    with Screen(home=home) as screen:
        screen.shows("> 1. Continue").press(DOWN).shows("> 2.").press(UP).shows("> 1.")
        fight = re.search(r"(\d)\. Fight now", screen.words)[1]
        screen.press(fight + ENTER).shows("Round 1").prompts()
        screen.press(UP).until(lambda: screen.line == "> sheet")
        screen.press(UP).until(lambda: screen.line == f"> {speech}")
        assert screen.press(CTRL_U + CTRL_D).ends() == 0


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}], ids=str)
def test_a_terminal_that_wants_no_escape_codes_gets_none(home, variables):
    with Screen("play", BALLROOM, home=home, **variables) as screen:
        screen.shows("Round 1").press("map" + ENTER).shows("Each branch is one move.")
        assert screen.press(CTRL_D).ends() == 0
    assert "\x1b" not in screen.raw


@pytest.mark.parametrize("colour", COLOURS)
def test_a_colour_reads_on_white_and_on_black(colour):
    """By the contrast ratio of WCAG 2."""
    parts = [((int(colour[at : at + 2], 16) / 255 + 0.055) / 1.055) ** 2.4 for at in (1, 3, 5)]
    light = 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05
    assert min(1.05 / light, light / 0.05) >= 3.9
