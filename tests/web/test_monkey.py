"""Seeded nonsense in every mode can be drawn, and looking at the panels changes nothing."""

import json
from random import Random

import pytest

from arena.ui.web import views
from arena.ui.web.open_game import OpenGame
from benchmarks import monkey


def play(seed, profile, lines):
    game, chance = OpenGame(monkey.new_game(seed, profile)), Random(seed)
    session, reply = game.session, game.whole()
    for key in range(lines):
        if not reply["prompt"]:
            break
        line, before = monkey.next_line(session, chance), (session.game.now, session.game.dialogue)
        looks = [views.preview(session, line), *(views.aside(session, name) for name in reply["panels"])]
        assert all(json.loads(json.dumps(looks))), line
        assert (session.game.now, session.game.dialogue) == before
        reply = json.loads(json.dumps(game.play([line], reply["version"], str(key))))
        assert reply["blocks"][0] == {"kind": "typed", "text": line}
        board = reply["board"]
        assert {each["zone"] for each in board["cast"]} <= {None, *(zone["id"] for zone in board["zones"])}


@pytest.mark.parametrize("seed", range(len(monkey.KINDS)))
def test_any_reply_can_be_sent(seed, profile):
    play(seed, profile, lines=15)
