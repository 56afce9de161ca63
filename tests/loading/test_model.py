import json

import pytest

from arena.cli.check import KINDS
from arena.loading.adventures.schema import Battle, Effect, Exit, Extra
from arena.loading.schema import ItemSpec, MemberSpec

IMP = {"id": "imp", "name": "the imp", "side": "villain"}


def test_a_table_is_written_back_as_given_but_tidy():
    imp = MemberSpec.from_table(IMP | {"Tier": "Minion", "items": ["fork"], "lines": {"hit": ["Ow."]}})
    written = IMP | {"tier": "minion", "items": [{"name": "fork"}], "lines": {"hit": ["Ow."]}}
    assert imp.as_table() == written
    assert MemberSpec.from_table(json.loads(json.dumps(imp.as_table()))) == imp


def test_a_default_equals_the_same_value_written_out():
    assert ItemSpec(name="fork") == ItemSpec(name="fork", tags=(), figures={})
    assert ItemSpec(name="fork") != ItemSpec(name="fork", bonus=1)


def test_a_key_declared_again_without_a_default_is_required():
    assert Effect.from_table({}).go is None
    with pytest.raises(ValueError, match="go"):
        Exit.from_table({})


def test_like_leaves_out_the_keys_that_its_kind_lacks():
    extra = Extra.from_table(IMP | {"when": ["night"]})
    assert MemberSpec.like(extra, zone="roof").as_table() == IMP | {"zone": "roof"}


def test_a_model_does_not_change():
    battle = Battle.from_table({"id": "roof", "title": "Roof", "cast": [IMP]})
    with pytest.raises(ValueError, match="frozen"):
        battle.title = "Cellar"
    assert (battle.replace(title="Cellar").title, battle.title) == ("Cellar", "Roof")


def test_no_key_takes_text_for_a_number_or_a_flag():
    def tables(value):
        if isinstance(value, dict):
            yield value
        for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from tables(inner)

    schemas = [model.__pydantic_core_schema__ for model in KINDS.values()]
    scalars = [table for table in tables(schemas) if table.get("type") in ("int", "bool")]
    assert scalars and all(table.get("strict") for table in scalars)
