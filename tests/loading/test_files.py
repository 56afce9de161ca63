"""Files as people save them, and files that are not TOML."""

import os

import pytest

import content
from arena.loading import decoding, encounters, files
from arena.loading.files import ContentError
from tests.loading.samples import YARD, changed, line_of, messages, ogre, saved

SAME = {
    "bom": YARD.encode("utf-8-sig"),
    "crlf": YARD.replace("\n", "\r\n"),
    "cr": YARD.replace("\n", "\r"),
    "notepad": YARD.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": b"\xfe\xff" + YARD.encode("utf-16-be"),
    "utf-16 without a mark": YARD.encode("utf-16-le"),
    "utf-32": YARD.encode("utf-32"),
    "cp1252": YARD.encode("cp1252"),
    "cp1252 under a UTF-8 mark": b"\xef\xbb\xbf" + YARD.encode("cp1252"),
    "rich in symbols": YARD + "# " + "—…“”•±×★" * 100,
    "cp1252 rich in symbols": (YARD + "# " + "—…“”•±×" * 100).encode("cp1252"),
    "UTF-8 with a line in cp1252": YARD.encode() + "# café\n".encode("cp1252"),
    "dos end": YARD + "\x1a",
    "decomposed accent": changed("Zoë", "Zoe\u0308"),
    "choice": changed('"boss"', '" Boss "'),
    "ruleset": changed('"dvv"', '"DVV"'),
    "full-width letters": changed('"dvv"', '"ｄｖｖ"'),
    "id": changed('id = "ogre"', 'id = "Ogre\u00a0"'),
    "reference": changed('zone = "old-barn"', 'zone = " Old  Barn"'),
    "key": changed("tier =", "Tier ="),
    "heading": YARD.replace("[[cast]]", "[[ Cast ]]"),
    "tag": changed('"heavy"', '"Heavy "'),
    "spaces in a name": changed('"the ogre"', '" the  ogre "'),
    "skill in capitals": changed("prevent harm", "Prevent Harm"),
    "skill with underscore": changed('"prevent harm"', "prevent_harm"),
    "skill with hyphen": changed('"prevent harm"', "prevent-harm"),
    "sheet": changed("sheets.dvv.skills", "Sheets.DVV.Skills"),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_same_scene(tmp_path, form):
    clean = encounters.load(str(saved(tmp_path, YARD)))
    assert (clean["zoe"].name, clean["zoe"].sheet.skills["prevent harm"]) == ("Zoë d’Été", 3)
    assert encounters.load(str(saved(tmp_path, SAME[form]))) == clean


def test_sound_utf_8_is_never_taken_for_another_encoding():
    for path in content.ROOT.rglob("*.toml"):
        assert decoding.text_of(path) == (path.read_text(encoding="utf-8"), ())


def test_a_byte_that_windows_1252_lacks_does_not_shut_a_file(tmp_path):
    (message,) = messages(tmp_path, YARD.encode("cp1252") + b"# \x81")
    assert message.warning


def test_a_guessed_encoding_is_owned_up_to(tmp_path):
    (message,) = messages(tmp_path, YARD.encode("cp1252"))
    assert message.warning and "Windows-1252" in message.text and message.line == line_of(YARD, "Zoë")


@pytest.mark.parametrize("name", ["Баба-яга", "酒呑童子", "غول", "{ogre} <b>[red]"])
def test_names_and_ids_may_be_in_any_script(tmp_path, name):
    text = changed('id = "ogre"\nname = "the ogre"', f'id = "{name}"\nname = "{name}"')
    assert list(encounters.load(str(saved(tmp_path, text))).fighters.values())[1].name == name


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("description = “Big.”", "curly quotes"),
        ('description = "Big.”', "curly quotes"),
        ("The ogre, as I imagine him", "a title or a note"),
        ("pronoun = he", "needs quotes"),
        ("aliases = [giant, brute]", "needs quotes"),
        ("hidden = True", "small letters"),
        ('pronoun: "he"', "colon"),
        ('description = "Big.', "closing quote"),
        ('description = "He says "no" a lot."', "inside the text"),
        ('description = "C:\\games"', "backslash"),
        ('pronoun\u00a0= "he"', "no-break"),
        ("// later", "comment starts with #"),
        ('tier = "mob"', "set twice"),
        ("nerve =", "value is missing"),
        ('aliases = ["a" "b"]', "comma"),
        ("sheets.dvv.skills = { Prevent Harm = 4 }", "key with spaces"),
        ("[cast]", "double brackets"),
        ("[[cast]", "not closed"),
        ("```", "code fence"),
    ],
)
def test_what_is_not_toml_has_its_cause_named(tmp_path, line, cause):
    text = ogre(line)
    (message,) = messages(tmp_path, text)
    assert cause in message.text
    assert message.line == line_of(YARD, '"keys"') + 1


def test_slips_of_syntax_come_all_at_once(tmp_path):
    text = "My First Fight\n" + changed('"boss"', "“boss”").replace("true", "yes")
    assert [m.line for m in messages(tmp_path, text)] == [1, line_of(text, "yes"), line_of(text, "boss")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04\x14\x00\x06\x00\xff", "not a plain text file"),
        (b"{\\rtf1\\ansi format = 1}", "not a plain text file"),
        (YARD.encode("utf-16")[:-1], "not a plain text file"),
        (YARD + "#" * 1_000_000, "1 MB"),
        ("a = " + "[" * 5000, "deeper than 20"),
        ("a" + ".a" * 100_000 + " = 1", "deeper than 20"),
        ("a = " + "9" * 5000, "digits"),
        ("format = 2\nwonders = true", "newer format"),
    ],
    ids=range(9),
)
def test_a_hopeless_file_gets_one_message(tmp_path, data, cause):
    (message,) = messages(tmp_path, data)
    assert cause in message.text and not message.warning


def test_brackets_in_text_are_not_nesting(tmp_path):
    assert not messages(tmp_path, ogre(f'description = """\n{"[{." * 50}"""  # {"[" * 50}'))


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ContentError, match="a folder"):
        encounters.load(str(tmp_path))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    with pytest.raises(ContentError, match="a device or a pipe"):
        files.read(tmp_path / "pipe.toml")


def test_the_players_own_files_are_found_in_any_letter_case(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))
    (tmp_path / "encounters").mkdir()
    path = saved(tmp_path / "encounters", YARD, "Old Yard.TOML")
    assert files.find("encounters", "old-yard") == path
    with pytest.raises(ContentError, match='Did you mean "ballroom"'):
        files.find("encounters", "balroom")
    with pytest.raises(ContentError, match="no such file"):
        files.find("encounters", "x" * 5000)


def test_content_cannot_name_another_file(tmp_path):
    (message,) = messages(tmp_path, changed('"dvv"', '"../tiers"'))
    assert "not a ruleset" in message.text
