import json

import pytest

from arena.storage import migrations
from arena.storage.codec import Codec, DecodeError
from arena.storage.folder import FORMAT
from arena.storage.journal import About
from arena.storage.migrations import to_2
from arena.storage.migrations.migration import Migration
from tests.storage.games import FIXTURES


def old(kind):
    document = json.loads((FIXTURES / f"{kind}.json").read_bytes())
    return to_2.unpack(Codec().decode(About, document["about"], "about"), document)


def tables(data):
    if isinstance(data, dict):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from tables(part)


def having(key, save):
    return [table for table in tables([save.setup, save.snapshots, save.log, save.waiting]) if key in table]


def test_each_format_has_its_step():
    assert len(migrations.CHAIN) == FORMAT - 1


@pytest.mark.parametrize(("kind", "key"), [("Fighter", "sheet"), ("Rolled", "faces"), ("Contest", "ties")])
def test_a_rename_reaches_the_scene_every_snapshot_and_the_log(kind, key):
    step, save = Migration(1), old("lesson")
    step.rename(kind, **{key: "renamed"})
    migrated = step.apply(save)
    assert having(key, migrated) == []
    assert len(having("renamed", migrated)) >= len(having(key, save)) > 0
    assert save == old("lesson")


def test_a_rewrite_sees_old_defaults_and_inner_tables_that_are_done():
    step = Migration(1)
    step.rewrite("Status")(lambda status: {"condition": status["id"], "turns": status["turns"]})
    step.drop("Fighter", "exposed")

    @step.rewrite("Fighter")
    def _(fighter):
        fighter["conditions"] = [*fighter.pop("statuses"), fighter.pop("cover")]

    fighter = step.convert("Fighter", {"statuses": [{"id": "stunned", "turns": 2}]}, {})
    assert fighter["conditions"] == [{"condition": "stunned", "turns": 2}, None]
    assert fighter.keys().isdisjoint({"statuses", "cover", "exposed"})


def test_a_class_name_becomes_a_wire_name():
    assert to_2.step.convert("Event", {"$": "TurnBegan"}, {})["$"] == "turn_began"


def test_what_snapshots_share_stays_shared():
    first, *_, last = to_2.step.apply(old("lesson")).snapshots
    assert first["fight"]["stage"] is last["fight"]["stage"]


def test_a_step_that_trips_over_a_damaged_save_says_so():
    save = old("fight")
    save.setup["scene"] = {"$": []}
    with pytest.raises(DecodeError, match="is not as format 1 wrote it"):
        migrations.upgrade(save, 1)
