import io
import json

import pytest

from arena.cli import main
from arena.loading.adventures import plot
from arena.loading.adventures.search import MOST_STATES, Search
from tests.modes.adventures.party import KOSCHEI, NAP, RELEASED, Adventurer, loaded

# No deed here takes a roll. A word that names an outcome settles the fight at hand.
ROAD = "errand; out; attack the bailiffs; won"
NEEDLE = (
    "west; free the wolf; west; ask about the needle; I agree; go to the green; east; fight him; won; row; "
    "attack the dragon; won; open the chest; wolf, get the hare!; goose, talk to the duck; crack the egg; "
    "go to the green"
)
HOUSE = "north; attack him; won; north; attack the guards; won; go in; search the desk; up; attack Koschei"
SHORT_CUT = "north; attack him; surrendered; pick the lock; up; up; attack Koschei"
CITY = "attack the brigade; won; north; attack the count; won; up; attack the baron"
WALKS = {
    (KOSCHEI, "send-off"): f"{ROAD}; {NEEDLE}; {HOUSE}; won; offer to see him off",
    (KOSCHEI, "paid"): f"{ROAD}; {NEEDLE}; {SHORT_CUT}; won; snap the needle",
    (KOSCHEI, "yaga"): f"{ROAD}; {NEEDLE}; {SHORT_CUT}; won; take the needle to Baba Yaga",
    (KOSCHEI, "chains"): f"{ROAD}; {SHORT_CUT}; won; tie him up",
    (KOSCHEI, "chair"): f"{ROAD}; {SHORT_CUT}; won; sit on the throne",
    (KOSCHEI, "clerk"): f"{ROAD}; {SHORT_CUT}; lost; help Marya; up; up; attack Koschei; surrendered",
    (KOSCHEI, "courtesy"): "errand; out; attack the bailiffs; died",
    (NAP, "rise-and-shine"): f"{CITY}; won",
    (NAP, "continued"): f"{CITY}; lost; wait for the gloating; out; attack the baron; fled",
    (NAP, "earplugs"): "attack the brigade; surrendered; 2; out; ask about his plan; suggest earplugs",
}
# Endings that the released files lack.
NEWER = {
    (NAP, "squeak"): "attack the brigade; surrendered; 2; out; oil the squeak",
    (NAP, "bylaw"): "attack the brigade; surrendered; 2; out; I swear to ban bugles before ten",
}


def walk(name, lines, seed):
    player = Adventurer(name, seed=seed)
    for line in lines.split("; "):
        player.settle(line) if line in plot.OUTCOMES and player.story.fight else player.types(line)
    return player


@pytest.mark.parametrize(("name", "ending"), WALKS | NEWER)
def test_a_walk_reaches_the_ending(name, ending):
    seeds = range(12) if ending in ("earplugs", "squeak", "bylaw") else [1]  # these need a roll to come off
    assert ending in (walk(name, (WALKS | NEWER)[name, ending], seed).story.ending for seed in seeds)


@pytest.mark.parametrize(("name", "ending"), WALKS)
def test_so_does_the_same_walk_through_the_released_file(name, ending):
    seeds, path = range(12) if ending == "earplugs" else [1], str(RELEASED / f"{name}.toml")
    assert ending in (walk(path, WALKS[name, ending], seed).story.ending for seed in seeds)


def test_every_ending_has_a_walk():
    assert set(WALKS | NEWER) == {(name, e.id) for name in (KOSCHEI, NAP) for e in loaded(name).spec.endings}


@pytest.mark.parametrize("name", [KOSCHEI, NAP])
def test_no_reachable_state_is_a_dead_end(name):
    spec = loaded(name).spec
    starts = [plot.start(spec, hero) for hero in ("anyone", "marda", "osric", "nib", "ysolde", "hale")]
    search = Search(spec, [plot.follow(spec, start, plot.arrival(spec, start)) for start in starts])
    reached = list(search)
    assert len(reached) == len(search.came_by) < MOST_STATES
    assert search.dead_ends() == []
    assert {state.fight for state in reached} == {None, *(battle.id for battle in spec.fights)}


@pytest.mark.parametrize(("name", "rules"), [(NAP, "peril"), (KOSCHEI, "elan"), (KOSCHEI, "kahara")])
def test_auto_plays_through_to_an_ending(name, rules, capsys):
    assert main(["adventure", name, "--auto", "--json", "--seed", "2", "--rules", rules]) == 0
    events = [json.loads(line)["event"] for line in capsys.readouterr().out.splitlines()]
    assert events.count("ending") == 1
    assert "end" in events
    assert "prompt" not in events


@pytest.fixture
def play(monkeypatch, capsys):
    def run(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(command) == 0
        return capsys.readouterr().out

    return run


def test_a_game_saved_after_a_fight_goes_on(play):
    play(
        ["adventure", NAP, "--seed", "1"], "attack them", "shoot the sergeant", "no", "surrender", "save cell"
    )
    assert "The Baron's guest room" in play(["resume", "cell"])


@pytest.mark.parametrize("asked", [("sleep",), ("out", "could I attack the bailiffs?")])
def test_a_game_broken_off_at_a_question_gives_the_events_of_an_unbroken_one(play, asked):
    def events(*args, lines):
        records = map(json.loads, play([*args, "--json"], *lines).splitlines())
        return [record for record in records if record["event"] not in ("text", "prompt", "resumed")]

    whole = events("adventure", "--seed", "1", lines=("1", *asked, "look", "yes"))
    before = events("adventure", "--seed", "1", lines=("1", *asked))
    assert before != whole
    assert before + events("resume", lines=["yes"]) == whole
