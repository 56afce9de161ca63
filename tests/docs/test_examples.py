"""The manual's commands, code and links work."""

import io
import re
import shlex
from pathlib import Path

import pytest

from arena.cli import COMMANDS, main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("arena ")]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_a_pages_commands_run_in_order(page, tmp_path, monkeypatch, capsys):
    """A file that no command makes is the page's first whole TOML example."""
    monkeypatch.chdir(tmp_path)
    for argv in commands(page):
        for name in (word for word in argv if word.endswith(".toml") and argv[0] != "new"):
            if not Path(name).exists():
                example = next(block for block in blocks(page, "toml") if block.startswith("format"))
                Path(name).write_text(example, encoding="utf-8")
        monkeypatch.setattr("sys.stdin", io.StringIO("look\n"))
        assert main([*argv, "--jobs", "1"] if argv[0] == "simulate" else argv) == 0, argv
        assert capsys.readouterr().out


def test_the_architecture_example_plays_a_fight(capsys):
    (code,) = blocks(ROOT / "docs" / "architecture.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.strip() in ("won", "lost")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    def anchors(name):
        text = (page.parent / name if name else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.M)
        slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        return slugs + re.findall(r'<a id="(.*?)"', text)

    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(name, anchor) for name, anchor in links if anchor not in anchors(name)] == []


def test_every_page_and_command_is_listed():
    readme, cli = ((ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "docs/cli.md"))
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in readme] == []
    assert [name for name in COMMANDS if f"`arena {name}" not in cli] == []
