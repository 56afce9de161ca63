from pathlib import Path

import pytest

import content
from arena import rulesets
from arena.loading import effects, encounters, files, stats, vocabulary
from arena.loading.files import ContentError
from arena.loading.parsing import examine
from arena.loading.schema import EncounterFile, HeroFile, PowerSpec
from tests.loading.samples import YARD, changed, ogre, saved

OLD_HERO = str(Path(__file__).parent / "fixtures" / "hero-format-1.toml")
HEROES = files.within(content.ROOT / "heroes")


@pytest.mark.parametrize("path", HEROES + files.within(content.ROOT / "encounters"), ids=lambda p: p.stem)
def test_shipped_content_has_not_even_a_warning(path):
    assert examine(HeroFile if path in HEROES else EncounterFile, path)[1] == []


@pytest.mark.parametrize("path", HEROES, ids=lambda path: path.stem)
def test_a_ready_hero_is_whole(path):
    hero = encounters.load_hero(str(path))
    assert set(hero.sheets) == set(rulesets.SHIPPED)
    assert hero.description and hero.items and len({drive.act for drive in hero.drives}) == 3
    dvv = hero.sheets["dvv"]
    assert set(dvv.attributes.values()) <= set(range(7, 13)) and set(dvv.skills.values()) <= {3, 4, 5, 6}


def test_a_hero_of_format_1_still_opens(tmp_path):
    yard = str(saved(tmp_path, YARD))
    marda = {name: encounters.load(yard, rules=name, hero=OLD_HERO)["marda"] for name in rulesets.SHIPPED}
    assert marda["dvv"].sheet.attributes["robustness"] == 12
    assert "occult" not in marda["dvv"].sheet.skills
    assert marda["peril"].sheet.traits == ("armour",)
    assert marda["elan"].sheet.skills["unarmed combat"] == 3
    assert marda["kahara"].sheet.skills["brawl"] == 12
    assert marda["dvv"].power("haymaker").status.id == "stunned"


def test_a_hero_takes_the_players_place_in_the_goal(tmp_path):
    text = f'{YARD}[goal]\ntext = "Go."\nprotect = "zoe"\ncarry = "rope"\nreach = "old-barn"'
    fight = encounters.load(str(saved(tmp_path, text)), hero=OLD_HERO)
    assert (fight.player, fight.stage.goal.protect) == ("marda", "marda")
    assert fight["marda"].item("rope").owner == "marda"
    assert not fight["marda"].item("sword")


def test_a_hero_does_not_displace_a_namesake(tmp_path):
    heard = []
    fight = encounters.load(
        str(saved(tmp_path, changed('"ogre"', '"marda"'))), hero=OLD_HERO, warn=heard.append
    )
    assert [(f.name, f.side) for f in fight.fighters.values()] == [
        ("Marda Flint", "hero"),
        ("the ogre", "villain"),
    ]
    assert fight[fight.player].name == "Marda Flint" and len(heard) == 1


def test_a_hero_is_not_a_mob(tmp_path):
    with pytest.raises(ContentError, match="cannot be a mob"):
        encounters.load_hero(str(saved(tmp_path, 'format = 1\nid = "a"\nname = "A"\ntier = "mob"')))


def test_one_rulesets_status_does_not_stop_the_fight_under_another(tmp_path):
    path = saved(tmp_path, ogre('statuses = ["prone"]').replace('"dvv"', '"elan"'))
    assert [status.name for status in encounters.load(str(path), rules="dvv")["ogre"].conditions] == ["Prone"]


def test_a_shipped_power_can_be_changed_in_part():
    power = stats.power(PowerSpec(id="Firebolt", recharge=9), "dvv", effects.conditions("dvv", ()))
    assert (power.name, power.status.id, power.recharge) == ("a bolt of fire", "burning", 9)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Silver Sword", "sword"), ("spears", "polearm"), ("torches", "torch"), ("staff of bones", "focus")],
)
def test_items_are_known_by_their_plain_names(name, kind):
    assert vocabulary.kind_of(name) == kind


@pytest.mark.parametrize(
    ("written", "called"),
    [
        ("stew pot", "the stew pot"),
        ("a sink", "a sink"),
        ("her throne", "her throne"),
        ("Big Ben", "Big Ben"),
    ],
)
def test_a_common_noun_gets_its_article(tmp_path, written, called):
    parts = {"zones": "", "props": "", "cast": 'side = "neutral"'}
    added = "".join(
        f'[[{key}]]\nid = "new-{key}"\nname = "{written}"\n{rest}\n' for key, rest in parts.items()
    )
    fight = encounters.load(str(saved(tmp_path, YARD + added)))
    found = (fight.stage.zones["new-zones"], fight.props["new-props"], fight["new-cast"])
    assert [part.name for part in found] == [called] * 3


def test_text_in_place_of_a_table_is_told_the_tables_keys(tmp_path):
    foe = '[[cast]]\nid = "cook"\nname = "the cook"\nside = "villain"\nweakness = "water"\n'
    with pytest.raises(ContentError, match=r'such as \{ text = "...", to = \["..."\] \}'):
        encounters.load(str(saved(tmp_path, YARD + foe)))
