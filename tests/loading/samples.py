"""A small sound encounter to spoil, one way at a time."""

from arena.loading.parsing import examine
from arena.loading.schema import EncounterFile

YARD = """\
format = 1
title = "The Yard"
rules = "dvv"

[[zones]]
id = "yard"
name = "the yard"

[[zones]]
id = "old-barn"
name = "the barn"

[[cast]]
id = "zoe"
name = "Zoë d’Été"
side = "hero"
tier = "hero"
player = true
zone = "yard"
items = ["sword", "rope"]
sheets.dvv.skills = { "prevent harm" = 3 }

[[cast]]
id = "ogre"
name = "the ogre"
side = "villain"
tier = "boss"
zone = "old-barn"
items = ["keys"]

[[props]]
id = "cart"
name = "the cart"
tags = ["heavy"]
"""


def changed(old, new):
    assert old in YARD
    return YARD.replace(old, new, 1)


def ogre(more):
    return changed('items = ["keys"]', f'items = ["keys"]\n{more}')


def saved(folder, data, name="yard.toml"):
    path = folder / name
    path.write_bytes(data.encode("utf-8") if isinstance(data, str) else data)
    return path


def messages(folder, data, model=EncounterFile):
    return examine(model, saved(folder, data))[1]


def line_of(text, words):
    """The last line that holds these words."""
    return max(number for number, line in enumerate(text.split("\n"), 1) if words in line)
