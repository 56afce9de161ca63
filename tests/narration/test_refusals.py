"""Every refusal that the rules can raise has words, and every set of words is used."""

import ast
from pathlib import Path
from string import Formatter

import arena
from arena.loading.files import shipped

WORDS = {
    code if system == "shared" else f"{system}.{code}": words
    for system, table in shipped("refusals").items()
    for code, words in table.items()
}
SOURCES = [path.read_text(encoding="utf-8") for path in Path(arena.__file__).parent.rglob("*.py")]


def test_each_refusal_gives_what_its_words_need():
    nodes = [node for source in SOURCES if "Refusal(" in source for node in ast.walk(ast.parse(source))]
    for call in nodes:
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) == "Refusal":
            first = call.args[0]
            for code in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(code, ast.Constant):
                    needed = {name for _, name, *_ in Formatter().parse(WORDS[code.value]) if name}
                    assert needed <= {keyword.arg for keyword in call.keywords}, code.value


def test_no_words_are_left_over():
    assert [code for code in WORDS if not any(f'"{code}"' in source for source in SOURCES)] == []
