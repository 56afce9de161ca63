"""The server gives the terminal's game, and plays each line once."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.cli import main
from arena.session.session import GameSession
from arena.ui.web import app
from arena.ui.web.limits import Limits
from tests.web.players import of_kind

STAB, SHOOT = "stab Grell", "shoot the imp"


@pytest.fixture
def terminal(monkeypatch, capsys):
    def run(*argv, typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        assert main([*argv, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def story(*replies):
    return [block["text"] for reply in replies for block in of_kind(reply, "story")]


@pytest.mark.parametrize("rules", ["dvv", "peril", "elan", "kahara"])
def test_the_story_and_the_dice_are_the_terminals(player, terminal, rules):
    replies = [player.start(rules=rules), player.say(STAB), player.say("end turn")]
    records = terminal("play", "--seed", "15", "--rules", rules, typed=[STAB, "end turn"])
    assert story(*replies) == [r["text"] for r in records if r.get("kind") == "story"]
    attack = next(r["attack"] for r in records if r["event"] == "attack" and r["actor"] == "wren")
    sums = next(block for block in of_kind(replies[1], "sums") if "rolls" in block)
    assert (sums["rolls"][0]["by"], [die["face"] for die in sums["rolls"][0]["faces"]]) == (
        "hero",
        attack["dice"],
    )
    rows = [
        (row["text"], row["figure"].lstrip("+"), [rule["id"] for rule in row["rules"]])
        for row in sums["rows"]
    ]
    for modifier in attack["modifiers"]:
        assert (modifier["label"], str(modifier["value"]), [modifier["rule"]]) in rows


def test_a_game_goes_from_the_browser_to_the_terminal_and_back(player, terminal):
    player.start()
    player.say(STAB)
    terminal("resume", typed=[SHOOT])
    assert player.say("wait")["stale"]
    assert player.played() == [STAB, SHOOT]
    player.say("undo")
    assert player.played() == [STAB]


def test_a_line_sent_twice_is_played_once(player):
    player.start()
    line = player.line(STAB)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: player.call("play", **line), range(4)))
    assert replies == [replies[0]] * 4
    assert player.played() == [STAB]


def test_a_line_sent_again_after_a_restart_is_not_played_again(player, join, home):
    player.start()
    line = player.line(STAB)
    player.call("play", **line)
    after = join(app.create(home))
    after.game = after.call("play", **line)
    assert (after.game["stale"], after.game["last"]) == (True, STAB)
    assert after.played() == [STAB]


def test_a_new_line_is_played_after_a_restart_even_at_the_opening(player, join, home):
    after = join(app.create(home))
    after.game = player.start()
    player.say("look")
    assert "stale" not in after.say(STAB)
    assert after.played() == [STAB]


def test_a_second_tab_that_has_fallen_behind_is_brought_up_to_date(player, join, server):
    other = join(server)
    other.game = player.start()
    assert other.ask("open", version=other.game["version"]) == {"same": True}
    player.say(STAB)
    assert [block["text"] for block in of_kind(other.say(SHOOT), "typed")] == [STAB]
    other.say(SHOOT)
    assert other.played() == [STAB, SHOOT]


def test_two_tabs_can_play_two_games(player, join, server):
    other = join(server)
    player.start(), other.start("first", "lesson")
    player.say(STAB), other.say("hit him"), player.say(SHOOT)
    assert (player.played(), other.played()) == ([STAB, SHOOT], ["hit him"])


def test_an_idle_game_leaves_memory_and_comes_back(join, home):
    server = app.create(home, limits=Limits(idle=0))
    player, visitors = join(server), server.state.visitors
    told = story(player.start(), player.say(STAB))
    visitors.put_away_idle()
    assert visitors.find("").game is None
    assert story({"blocks": player.ask("open")["earlier"]}) == told
    player.say(SHOOT)
    assert player.played() == [STAB, SHOOT]


def test_a_game_that_cannot_be_saved_says_so_and_stays_in_memory(join, home):
    home.mkdir()
    (home / "saves").touch()
    server = app.create(home, limits=Limits(idle=0))
    player = join(server)
    player.start()
    assert "cannot be saved" in of_kind(player.say(STAB), "warning")[0]["text"]
    server.state.visitors.put_away_idle()
    player.say(SHOOT)
    assert player.played() == [STAB, SHOOT]


def test_a_damaged_save_gives_way_to_its_previous_copy(player, home):
    player.start()
    player.say(STAB), player.say(SHOOT)
    (home / "saves" / f"{player.game['id']}.json").write_text("{")
    player.game = player.ask("open")
    assert "previous copy" in of_kind(player.game, "warning")[-1]["text"]
    assert player.played() == [STAB]


def test_a_fault_in_the_game_loses_only_its_line(player, monkeypatch):
    player.start()
    player.say(STAB)
    with monkeypatch.context() as patch:
        patch.setattr(GameSession, "submit", lambda *_: 1 / 0)
        failed = player.post("play", **player.line(SHOOT))
    assert (failed.status_code, "saved" in failed.json()["error"]) == (500, True)
    player.say(SHOOT)
    assert player.played() == [STAB, SHOOT]


def test_saving_loading_quitting_and_deleting(player):
    player.start()
    player.say(f"{STAB}\nsave as Ёлка\n{SHOOT}")
    player.say("load ёлка")
    assert player.played() == [STAB]
    assert player.say("quit")["prompt"] is None
    assert player.say(SHOOT)["stale"]
    assert player.ask("open")["prompt"]["kind"] == "move"
    player.call("delete", game="ёлка")
    assert [save["automatic"] for save in player.call("front")["saves"]] == [True, True]


def test_a_preview_points_at_things_and_neither_it_nor_a_panel_changes_the_game(player):
    game = player.start()
    (aim,) = player.ask("preview", text="drop the chandelier on Grell")["aims"]
    assert (aim["prop"], aim["targets"]) == ("chandelier", ["grell"])
    (aim,) = player.ask("preview", text="stab the queen")["aims"]
    assert (aim["place"], aim["targets"]) == ("dais", ["morwen"])
    assert player.ask("preview", text="look at the fountain")["free"]
    assert not player.ask("preview", text=STAB)["free"]
    assert all(player.ask("aside", panel=panel)["blocks"] for panel in game["panels"])
    assert player.ask("open") == game


def test_a_hidden_foe_has_no_zone_and_no_arrow(player):
    hidden = [each for each in player.start("skyrail")["board"]["cast"] if "hidden" in each["conditions"]]
    assert hidden
    assert {(each["zone"], each["intent"]) for each in hidden} == {(None, None)}


def test_everything_on_the_front_page_starts(player):
    front = player.call("front")
    offered = [("fight", card["id"]) for card in front["fights"]]
    offered += [("adventure", card["id"]) for card in front["adventures"]]
    offered += [("lesson", system["lessons"][0]["id"]) for system in front["systems"]]
    for kind, name in [*offered, ("campaign", "campaign")]:
        assert player.call("start", kind=kind, name=name, seed=1)["prompt"], name


def test_a_campaigns_closed_rank_is_refused(player):
    assert [rank for rank, _ in player.call("front")["campaign"]["ranks"]] == [1]
    assert "not open" in player.post("start", kind="campaign", name="campaign", rank=2).json()["error"]


def test_games_played_at_once_are_the_games_played_alone(join, home):
    server = app.create(home, public=True)

    def play(rules):
        player = join(server)
        return story(player.start(rules=rules), *map(player.say, (STAB, "end turn", SHOOT, "end turn")))

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(play, ["dvv", "elan", "dvv", "elan"]))
    assert together == [play("dvv"), play("elan")] * 2
