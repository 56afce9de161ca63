"""`arena rules`: look rules up by system, by id or by plain words."""

import argparse
import shlex

from arena.cli import BAD_CALL
from arena.loading import rule_search, rulebook
from arena.loading.rulebook import Rule
from arena.narration import reference
from arena.narration.lines import Kind, Line
from arena.ui.layout import print_page
from arena.ui.streams import complain, print_json

BLANK = Line(Kind.INFO, "")
MOST_EXPLAINED = 3
KEY = "source: as published. ruling: ours, where the chapter is silent. house: ours, and off under --strict."


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="RULESET|ID|WORDS",
        help='such as kahara, dvv.strikes or "how does cover work?"; with none, every rule is listed',
    )


def run(args: argparse.Namespace) -> int:
    query = " ".join(args.words).strip()
    if len(query) > rule_search.LONGEST_QUERY:
        complain(f"arena rules: ask in at most {rule_search.LONGEST_QUERY} characters.")
        return BAD_CALL
    found = rule_search.search(query)
    if not found:
        complain(f"arena rules: no rule matches {shlex.quote(query)}. `arena rules` lists them all.")
        return BAD_CALL
    if args.json:
        for rule in found:
            print_json(_record(rule))
    else:
        print_page(_contents(found) if _whole_books(found) else _answer(found))
    return 0


def _record(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.id,
        "kind": rule.kind,
        "title": rule.title,
        "text": rule.full_text,
        "ruling": rule.ruling or None,
        "example": rule.example,
    }


def _whole_books(found: list[Rule]) -> bool:
    return all(set(rulebook.book(rule.system).rules.values()) <= set(found) for rule in found[:1])


def _contents(found: list[Rule]) -> list[Line]:
    lines = []
    for book in map(rulebook.book, dict.fromkeys(rule.system for rule in found)):
        about = (f"{book.title} ({book.id})", book.summary, book.credit)
        lines += [*(Line(Kind.INFO, text) for text in about), *reference.listing(book.rules.values()), BLANK]
    return [*lines, Line(Kind.INFO, KEY), Line(Kind.INFO, f"To read one: arena rules {found[0].id}")]


def _answer(found: list[Rule]) -> list[Line]:
    lines = [line for rule in found[:MOST_EXPLAINED] for line in (BLANK, *reference.explain(rule))][1:]
    if rest := found[MOST_EXPLAINED:]:
        lines += [BLANK, Line(Kind.INFO, "See also:"), *reference.listing(rest)]
    return lines
