"""Each slip gets one message, on its line, with the fix."""

import pytest

from arena.loading import encounters
from arena.loading.files import ContentError
from arena.loading.model import Format, Id, Model
from arena.loading.problems import unknown
from arena.loading.schema import EncounterSpec
from tests.loading.samples import YARD, changed, line_of, messages, ogre, saved


def goal(line):
    return f'{YARD}[goal]\ntext = "Win."\n{line}\n'


# The file, words on the line at fault, and words of the message.
ERRORS = [
    (changed('"boss"', '"bos"'), '"bos"', 'Did you mean "boss"?'),
    (changed('"villain"', '"vilain"'), "vilain", 'Did you mean "villain"?'),
    (changed('side = "villain"', 'side = "baddie"'), "baddie", "hero, villain, neutral"),
    (changed('name = "the ogre"', 'nmae = "the ogre"'), "nmae", 'Did you mean "name"?'),
    (changed('name = "the ogre"\n', ""), "[[cast]]", "name is missing"),
    (changed('"the ogre"', '" "'), '" "', "empty"),
    (changed("format = 1\n", ""), "title", "format = 1"),
    (changed('"dvv"', '"perl"'), "perl", 'Did you mean "peril"?'),
    (changed('zone = "old-barn"', 'zone = "barn"'), '"barn"', 'Did you mean "old-barn"?'),
    (changed('id = "ogre"', 'id = "Zoe"'), '"Zoe"', "used twice"),
    (
        changed('"villain"', '"neutral"').replace("[[cast]]", "[[cast]] #", 1),
        "] #",
        "nobody is on the villain",
    ),
    (changed('"the barn"', '"the barn"\nnext_to = []'), "next_to", "cannot be reached"),
    (changed('"the barn"', '"the barn"\nnext_to = ["yrad"]'), "yrad", 'Did you mean "yard"?'),
    (changed('["heavy"]', '"heavy"'), '"heavy"', "square brackets"),
    (changed("[[props]]", "[props]"), "[props]", "[[props]]"),
    (changed('"rope"]', '"rope",\n  { name = "x", kind = "sord" }]'), "sord", 'Did you mean "sword"?'),
    (ogre("player = true"), "player", "is the player already"),
    (ogre("house_only = true"), "house_only", "--strict"),
    (ogre("count = 3"), "count", 'tier = "mob"'),
    (ogre("count = 10001").replace('"boss"', '"mob"'), "count", "10,000"),
    (ogre("harm = -1"), "harm =", "least is 0"),
    (ogre('nerve = "2"'), "nerve", "whole number"),
    (ogre("nerve = 2.5"), "nerve", "whole number"),
    (ogre("nerve = true"), "nerve", "whole number"),
    (ogre('intro = "Night."'), "intro", "top of the file"),
    (ogre('Tier = "boss"'), "Tier", "same key"),
    (ogre('powers = ["firebot"]'), "powers", 'Did you mean "firebolt"?'),
    (ogre('powers = [{ id = "x", name = "X", act = "hide" }]'), "powers", "strike, shoot"),
    (ogre('powers = [{ id = "x", name = "X", act = "defend" }]'), "powers", "grants a status"),
    (ogre('powers = [{ id = "wrath", status = "burnin" }]'), "powers", 'Did you mean "burning"?'),
    (ogre('powers = [{ id = "wrath", defence = ["charm", "endur"] }]'), "powers", 'Did you mean "endure"?'),
    (ogre('statuses = ["stuned"]'), "statuses", 'Did you mean "stunned"?'),
    (ogre('personality = "brut"'), "personality", 'Did you mean "brute"?'),
    (ogre("sheets.elen.health = 3"), "elen", 'Did you mean "elan"?'),
    (ogre("sheets.dvv.attributes.brawn = 3"), "brawn", "not an attribute in dvv"),
    (ogre('sheets.dvv.traits = ["magik"]'), "magik", 'Did you mean "magic"?'),
    (ogre('sheets.dvv.role = "luck"'), "luck", "not an attribute"),
    (ogre("sheets.kahara.skills.juggling = 3"), "juggling", "not a skill in kahara"),
    (ogre("sheets.kahara.skills.melee = 101"), "101", "most is 100"),
    (ogre("sheets.kahara.skills = { melee = 95, swords = 6 }"), "95", "100 dice"),
    (ogre("sheets.kahara.figures.fokus = 3"), "fokus", 'Did you mean "focus"?'),
    (YARD + "[options]\ndie = 6\nface = 7", "face", "2 to 6"),
    (YARD + "[options]\ndice = 6", "dice", 'Did you mean "die"?'),
    (YARD + '[endings]\nwin = "Yes."', "win", 'Did you mean "won"?'),
    (YARD + '[[loose]]\nname = "axe"\nzone = "loft"', "loft", "not a zone"),
    (goal('defeat = ["oger"]'), "oger", 'Did you mean "ogre"?'),
    (goal('defeat = ["zoe"]'), "defeat", "Name a foe"),
    (goal('win_over = "cart"'), "win_over", "not one of the cast"),
    (goal('protect = "mayor"'), "protect", "not one of the cast"),
    (goal('reach = "home"'), "reach", "not a zone"),
    (goal('carry = "key"'), "carry", 'Did you mean "keys"?'),
    (goal('work = ["cart"]'), "work", "takes no work"),
    (goal("survive = 5\ndeadline = 3"), "deadline", "before round 5"),
]
WARNINGS = [
    (changed('"rope"', '"gizmo"'), "gizmo", "improvised"),
    (changed('"sword"', '"swrod"'), "swrod", 'Did you mean "sword"?'),
    (changed('"heavy"', '"hevy"'), "hevy", 'Did you mean "heavy"?'),
    (changed('"heavy"', '"locked"'), "locked", "work = 2"),
    (changed("player = true\n", "").replace("[[cast]]", "[[cast]] #", 1), "] #", "the player is Zoë"),
    (ogre("sheets.dvv.skills.mele = 3"), "mele", 'Did you mean "melee"?'),
    (ogre('weakness = { text = "Sun.", to = ["sunlight"] }'), "sunlight", "not an attack"),
    (ogre('lines.openning = ["Hm."]'), "openning", 'Did you mean "opening"?'),
    (goal('reach = "yard"'), "[goal]", "before anyone moves"),
]


@pytest.mark.parametrize(("text", "on", "says"), ERRORS + WARNINGS, ids=[c[2] for c in ERRORS + WARNINGS])
def test_one_slip_gets_one_message(tmp_path, text, on, says):
    (message,) = messages(tmp_path, text)
    assert says in message.text
    assert message.line == line_of(text, on)
    assert message.warning == ((text, on, says) in WARNINGS)


@pytest.mark.parametrize(
    "text",
    [
        ogre("sheets.dvv.skills.juggling = 4"),
        ogre("sheets.kahara.skills = { melee = 60, ranged = 60 }"),
        ogre("count = 10000").replace('"boss"', '"mob"'),
        ogre('weakness = { text = "Iron.", to = ["cold iron"] }').replace('"heavy"', '"Cold Iron"'),
        ogre('statuses = [{ id = "drunk", attack = -1 }]'),
    ],
    ids=range(5),
)
def test_an_authors_own_inventions_pass(tmp_path, text):
    assert messages(tmp_path, text) == []


def test_faults_of_shape_and_of_sense_come_at_once_and_play_says_the_same(tmp_path):
    text = ogre("colour = 3").replace('"boss"', '"bos"').replace('zone = "yard"', 'zone = "lawn"')
    found = messages(tmp_path, text)
    assert [m.line for m in found] == [line_of(text, words) for words in ("lawn", '"bos"', "colour")]
    with pytest.raises(ContentError) as refusal:
        encounters.load(str(tmp_path / "yard.toml"))
    assert str(refusal.value).splitlines() == list(map(str, found))


def test_the_cast_stops_at_200(tmp_path):
    extras = [f'[[cast]]\nid = "x{n}"\nname = "x{n}"\nside = "villain"\n' for n in range(199)]
    assert messages(tmp_path, YARD + "".join(extras[:-1])) == []
    (message,) = messages(tmp_path, YARD + "".join(extras))
    assert "more than 200" in message.text


def test_an_unknown_item_warns_and_is_improvised(tmp_path):
    heard = []
    fight = encounters.load(str(saved(tmp_path, changed('"rope"', '"gizmo"'))), warn=heard.append)
    assert fight["zoe"].item("gizmo").kind == "improvised"
    assert len(heard) == 1 and "yard.toml:20: warning" in heard[0]


class Tour(Model):
    format: Format
    start: Id
    stops: dict[Id, EncounterSpec]

    def problems(self):
        return unknown(("start",), self.start, self.stops, "a stop")


def test_another_kind_of_file_may_hold_scenes_and_checks_of_its_own(tmp_path):
    scene = changed('zone = "yard"', 'zone = "lawn"').replace("[[", "[[stops.farm.")
    text = scene.replace("format = 1", 'format = 1\nstart = "fram"\n[stops.farm]')
    assert [m.line for m in messages(tmp_path, text, Tour)] == [2, line_of(text, "lawn")]
