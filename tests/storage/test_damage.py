"""Whatever happens to a save, the result is a clear error or a game that can be played."""

import gzip
import json
from random import Random

import pytest

from arena import rulesets
from arena.loading.files import ContentError
from arena.storage import folder
from tests.storage.games import FIXTURES, new, resumed

ODD = (None, True, -1, 0, 7, 10**12, 1.5, "", "nobody", "grell", "dais", [], {}, [[]], {"$": "Turn"})


def refusal(path):
    with pytest.raises(ContentError) as raised:
        resumed(path)
    return str(raised.value)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: data[: len(data) // 2], "cut short or garbled"),
        (lambda data: b"", "it is empty"),
        (lambda data: data[:99] + b"\xff\xfe" + data[99:], "not UTF-8"),
        (lambda data: b"[1, 2]", "not a saved game"),
        (lambda data: data + b" " * 20_000_000, "larger than 20 MB"),
        (lambda data: b"[" * 100_000, "nested more than 60 deep"),
        (lambda data: b'{"format":1,"now":%s}' % (b"[" * 70 + b"]" * 70), "nested more than 60 deep"),
        (lambda data: data.replace(b'"player":"wren"', b'"player":"nobody"'), "'nobody', which is not among"),
        (lambda data: data.replace(b'"system":"dvv"', b'"system":"os"'), "not among the rulesets"),
        (lambda data: data.replace(b'"snared":{', b'"tied":{'), "not among the statuses"),
        (lambda data: data.replace(b'"members":6', b'"members":10001'), "0 to 10,000"),
        (lambda data: data.replace(b'"number":3', b'"number":101'), "0 to 100"),
    ],
)
def test_a_damaged_save_says_why_and_offers_the_previous_copy(damage, said):
    seat = new()
    seat.types("kick grell", "undo", "kick grell")
    path = seat.path
    path.write_bytes(damage(path.read_bytes()))
    message = refusal(path)
    assert said in message
    assert "`arena resume ballroom.auto-1.previous`" in message


def test_playing_on_from_the_previous_copy_leaves_both_files():
    path = new().plays(2).path
    path.write_bytes(b"{")
    assert resumed("ballroom.auto-1.previous").plays(1).path.name == "ballroom.auto-2.json"
    assert path.read_bytes() == b"{"


def test_a_newer_save_is_left_alone(monkeypatch, profile):
    monkeypatch.setattr(folder, "AUTOSAVES_KEPT", 1)
    newer = b'{"format": 3, "all": "different"}'
    paths = [new().plays(2).path, profile.saves.path_for("one")]
    for path in paths:
        path.write_bytes(newer)
        assert refusal(path) == f"{path}: a newer version of the game made this save. Upgrade to open it."
    assert "newer version" in new().types("kick grell", "save one")
    assert [path.read_bytes() for path in paths] == [newer, newer]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_passed_through_an_editor_is_the_same_game(encoding, profile):
    seat = new().plays(2)
    text = json.dumps(json.loads(seat.path.read_bytes()), indent=2, ensure_ascii=False)
    seat.path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert resumed().game.now == seat.game.now
    assert "The Midnight Ball" in profile.saves.list()[0].title


def unpacked(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def is_refused_or_plays(document, path):
    """True if it is refused. Any error but a clear refusal is raised."""
    path.write_text(json.dumps(document))
    try:
        seat = resumed(path)
    except ContentError as error:
        return str(error).startswith(f"{path}: ")
    for line in ("why", "roll", "hint", "undo", "look", "undo", "1", "skip"):
        assert seat.game.done or seat.types(line)
    return False


@pytest.mark.parametrize(("name", "refused"), [("own-dice-off", True), ("step-0", False)])
def test_a_save_edited_by_hand_is_refused_or_played(name, refused, tmp_path):
    document = unpacked(FIXTURES.parent / "edited" / f"{name}.json.gz")
    assert is_refused_or_plays(document, tmp_path / "edited.json") is refused


def test_an_edit_that_spoils_only_an_earlier_line_is_refused(tmp_path):
    document = unpacked(FIXTURES / "fight-elan-skyrail-cover.json.gz")
    document["options"]["own_dice"] = False
    assert is_refused_or_plays(document, tmp_path / "edited.json")


def nudge(document, chance):
    """One change that keeps its type, as a player with an editor would make."""
    now = document["now"]
    parts = (document["options"], now["story"], now["fight"].get("pending"), now["fight"]["fighters"], now)
    spots = places(chance.choice([part for part in parts if part]))
    node, key = chance.choice([spot for spot in spots if isinstance(spot[0][spot[1]], int | list | str)])
    match node[key]:
        case bool(flag):
            node[key] = not flag
        case int(number):
            node[key] = chance.choice([0, -1, 99, number + 1, number - 1])
        case list(items):
            node[key] = chance.choice([[], items[1:], items[:-1], items * 2, items[::-1]])
        case _:
            node[key] = chance.choice(list(now["fight"]["fighters"]))


@pytest.mark.parametrize("edits", [8, pytest.param(500, marks=pytest.mark.slow)])
def test_so_is_any_old_save_with_one_value_changed(edits, tmp_path):
    refused = 0
    for chance in map(Random, range(edits)):
        document = unpacked(chance.choice(sorted(FIXTURES.glob("*.json.gz"))))
        nudge(document, chance)
        refused += is_refused_or_plays(document, tmp_path / "edited.json")
    assert refused < edits


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def mutate(document, chance):
    part = chance.choice(["now", "now", "now", "undo", "log", "scene", "script", "journal", "setup", None])
    everywhere = list(places(document.get(part) or document))
    node, key = chance.choice(everywhere)
    alike = [other[at] for other, at in everywhere if type(other[at]) is type(node[key])]
    match chance.randrange(3):
        case 0:
            del node[key]
        case 1:
            node[key] = chance.choice(ODD)
        case _:
            node[key] = json.loads(json.dumps(chance.choice(alike)))


def refused_or_played(text, mutations, path, lines):
    refused = 0
    for seed in range(mutations):
        document = json.loads(text)
        mutate(document, Random(f"{path.stem} {seed}"))
        path.write_text(json.dumps(document))
        try:
            seat = resumed(path)
        except ContentError as error:
            refused += 1
            assert str(error).startswith(f"{path}: ")
        else:
            assert seat.types("why", "undo", "look")
            seat.plays(2).types(*lines)
    assert 0 < refused < mutations


@pytest.mark.parametrize(
    ("rules", "mutations"),
    [("dvv", 10), *(pytest.param(rules, 100, marks=pytest.mark.slow) for rules in rulesets.SHIPPED)],
)
def test_a_mutated_save_is_refused_or_plays(rules, mutations, tmp_path):
    refused_or_played(new(rules).plays(3).path.read_bytes(), mutations, tmp_path / f"{rules}.json", [])


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "lines"), [("lesson", ["skip"] * 6), ("adventure", ["undo 9", "1", "2"])])
def test_so_is_a_mutated_lesson_or_adventure(kind, lines, tmp_path):
    refused_or_played((FIXTURES / f"{kind}.json").read_bytes(), 100, tmp_path / f"{kind}.json", lines)
