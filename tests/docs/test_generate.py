import pytest

from arena.loading import rulebook
from docs import generate

PAGES = generate.pages()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(generate.DOCS.parent).as_posix())
def test_the_page_is_current(path):
    current = path.is_file() and path.read_text(encoding="utf-8") == PAGES[path]
    assert current, "the game has changed since this page was made: run `python -m docs.generate`"


def test_no_page_outlives_its_rules():
    assert set((generate.DOCS / "rules").glob("*.md")) <= set(PAGES)


@pytest.mark.parametrize("system", rulebook.systems())
def test_a_page_credits_its_system_and_marks_our_rulings(system):
    book, page = rulebook.book(system), " ".join(PAGES[generate.DOCS / "rules" / f"{system}.md"].split())
    assert book.credit in page
    assert system == rulebook.SHARED or book.title in book.credit
    for rule in book.rules.values():
        assert " ".join(rule.text.split()) in page
        assert not rule.ruling or " ".join(["**Our ruling:**", *rule.ruling.split()]) in page
