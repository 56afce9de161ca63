"""Write the pages that are made from the game's own data: `python -m docs.generate`.

To add some, write a function that yields (path under docs/, text) and list it in `SOURCES`.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from arena.engine.flow import rounds
from arena.loading import rulebook
from arena.loading.rulebook import Book, Rule
from arena.narration.reference import standing
from docs import excerpt

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `python -m docs.generate`. Change its source, not this page. -->\n\n"
EXCERPT_STARTS = "<!-- Real play, written by `python -m docs.generate`. -->"
EXCERPT_ENDS = "<!-- The end of real play. -->"

Page = tuple[str, str]


def rule_pages() -> Iterator[Page]:
    books = [rulebook.book(system) for system in rulebook.systems()]
    yield "rules/README.md", _contents(books)
    for book in books:
        yield f"rules/{book.id}.md", _chapter(book)


SOURCES: list[Callable[[], Iterator[Page]]] = [rule_pages]


def _contents(books: list[Book]) -> str:
    return _blocks(
        "# The rules",
        _prose(
            "These pages hold what `arena rules` prints. Both are made from the files in `content/rules/`."
        ),
        _table(
            ("page", "ruleset", "in short"),
            [(f"[{book.title}]({book.id}.md)", f"`{book.id}`", book.summary) for book in books],
        ),
        "## Whose rule is it?",
        _table(
            ("kind", "meaning"),
            [
                (
                    "source",
                    "As published, retold in our words. Any part that we decided is marked as our ruling.",
                ),
                ("ruling", "Ours, where the chapter is silent or leaves it to the referee."),
                ("house", "Our addition for solo play. `--strict` turns it off."),
            ],
        ),
        "## Credits",
        *(_prose(book.credit) for book in books if book.id != rulebook.SHARED),
    )


def _chapter(book: Book) -> str:
    rules = book.rules.values()
    return _blocks(
        f"# {book.title}",
        _prose(book.summary),
        _prose(book.credit),
        _table(("rule", "kind", "in short"), [(f"[`{r.id}`](#{r.id})", r.kind, r.brief) for r in rules]),
        *(block for rule in rules for block in _section(rule)),
    )


def _section(rule: Rule) -> Iterator[str]:
    yield f'<a id="{rule.id}"></a>'
    yield f"## {rule.title}"
    yield f"`{rule.id}`, {standing(rule)}."
    yield _prose(rule.text)
    if rule.ruling:
        yield _prose(f"**{rulebook.RULING_MARK}** {rule.ruling}")
    if rule.example:
        yield _prose(f"**Example:** {rule.example}")


def _prose(text: str) -> str:
    """Paragraphs a blank line apart, and the items of a list together."""
    runs = groupby(text.splitlines(), lambda line: line.startswith("- "))
    return "\n\n".join(("\n" if listed else "\n\n").join(map(_wrapped, run)) for listed, run in runs)


def _wrapped(paragraph: str) -> str:
    """No line may start with a figure or a sign, which Markdown would take for a list."""
    glued = re.sub(r" (?=[-+*>#\d])", "\0", paragraph)
    indent = "  " if paragraph.startswith("- ") else ""
    lines = textwrap.wrap(
        glued, 110, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(lines).replace("\0", " ")


def _table(head: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = (head, ("---",) * len(head), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _blocks(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"


def _with_diagram(page: Path) -> str:
    """A page written by hand, with its Mermaid block drawn afresh from the rounds machine."""
    machine = rounds.machine()
    guards: dict[object, str] = {edge.guard: edge.guard.__name__.replace("_", " ") for edge in rounds.EDGES}
    edges = [
        f"{edge.source} --> {edge.dest}: {guards[edge.conditions[0].func]}"
        for edge in machine.get_transitions()
    ]
    diagram = "\n    ".join(["stateDiagram-v2", f"[*] --> {next(iter(machine.states))}", *edges])
    return re.sub(r"(?s)(?<=```mermaid\n).*?(?=```)", f"{diagram}\n", page.read_text(encoding="utf-8"))


def _with_excerpt(page: Path) -> str:
    """A page written by hand, with real play between its two markers."""
    before, _, rest = page.read_text(encoding="utf-8").partition(EXCERPT_STARTS)
    return f"{before}{EXCERPT_STARTS}\n{excerpt.markdown()}{rest[rest.index(EXCERPT_ENDS) :]}"


def pages() -> dict[Path, str]:
    made = {DOCS / path: NOTICE + text for source in SOURCES for path, text in source()}
    architecture, readme = DOCS / "architecture.md", DOCS.parent / "README.md"
    return made | {architecture: _with_diagram(architecture), readme: _with_excerpt(readme)}


def main() -> None:
    for path, text in pages().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
