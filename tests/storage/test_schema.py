"""What a save calls things cannot change by accident."""

from collections import Counter

from arena.engine.state.events import Event
from arena.engine.state.tasks import Task
from arena.storage.codec import Codec, wire_name
from tests.fixtures import schema

CHANGED = f"""What a save holds has changed.
A line that has gone was in players' saves: a field, a default, a choice or a wire name.
Put it back, or convert it in arena/storage/migrations (see docs/saves.md).
An event's name and fields are in `--json` too, where they must stay as they are.
A new field with a default needs neither, and nor does a renamed class.
Then run `{schema.UPDATE}`."""


def test_saved_names_and_defaults_are_as_pinned():
    pinned, found = Counter(schema.SCHEMA.read_text(encoding="utf-8").splitlines()), Counter(schema.schema())
    changes = [*(f"gone: {line}" for line in pinned - found), *(f"new:  {line}" for line in found - pinned)]
    assert not changes, "\n".join([CHANGED, *changes])


def test_no_two_classes_share_a_wire_name():
    names = Counter(map(wire_name, schema.named_classes()))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_wire_name_has_a_sample_that_opens():
    kinds = {wire_name(kind): kind for kind in schema.named_classes()}
    new = schema.new_samples()
    missing = kinds.keys() - new.keys() - {wire_name(type(value)) for value in schema.old_samples()}
    assert not missing, f"Run `{schema.UPDATE}` to add a sample of {sorted(missing)}."
    for name, sample in new.items():
        assert Codec().encode(kinds[name], Codec().decode(kinds[name], sample, name)) == sample


def test_every_task_and_event_comes_back_with_all_its_fields():
    for base in (Task, Event):
        for value in (schema.example(kind) for kind in schema.named_classes() if issubclass(kind, base)):
            assert Codec().decode(base, Codec().encode(base, value), value.name) == value
