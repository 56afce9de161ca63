"""How often the game master gives the fact that was asked for: `python -m benchmarks.questions FILE`.

A reply is *answered* if it comes with an `answer` record and holds the fact. It is *misleading* if it
comes with one and lacks the fact, gives away a secret, or spends anything.
Otherwise it is *unanswered*.
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from arena.loading.lessons import library
from arena.modes.lessons import Lesson
from arena.narration.lines import Kind, Line
from arena.session import conversation
from arena.session.game import Game, Options
from arena.session.reply import in_words
from arena.storage.profile import Profile

HERE = Path(__file__).parent
PLAYED = {"mill": ["stab Hodge"] * 3, "roof": ["stab Korda", "shoot Korda"]}
SECRETS = re.compile(r"\b(eels|bishop)\b")
NO_PART_OF_AN_ANSWER = (Kind.QUESTION, Kind.WARNING, Kind.READING)


def staged(scene: str, profile: Profile) -> Game:
    lesson = Lesson(*library.load(str(HERE / f"{scene}.toml")))
    game = Game(lesson.scene(), Options(), lesson, profile)
    conversation.start(game)
    for line in PLAYED[scene]:
        conversation.submit(game, line)
    return game


def ask(game: Game, question: str, facts: str) -> tuple[str, str]:
    """The verdict, and the reply. The game is left as it was."""
    twin = game.at(game.now)
    twin.log = list(game.log)
    conversation.hear(twin, question)
    parts = list(in_words(twin.reply()))
    reply = " ".join(p.text for p in parts if isinstance(p, Line) and p.kind not in NO_PART_OF_AN_ANSWER)
    if twin.fight is not game.fight or SECRETS.search(reply):
        return "misleading", reply
    if not any(isinstance(part, dict) and part["event"] == "answer" for part in parts):
        return "unanswered", " ".join(part.text for part in parts if isinstance(part, Line))
    wanted = (fact.strip() for fact in facts.split("&&"))
    holds = all(
        bool(re.search(fact.lstrip("!"), reply, re.IGNORECASE)) != fact.startswith("!") for fact in wanted
    )
    return "answered" if holds else "misleading", reply


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help=f"one of {', '.join(path.stem for path in HERE.glob('*.tsv'))}")
    parser.add_argument("--show", choices=("faults", "all"), help="print replies too")
    args = parser.parse_args()
    rows = (HERE / f"{args.file}.tsv").read_text(encoding="utf-8").splitlines()
    verdicts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as home:
        games = {scene: staged(scene, Profile(Path(home))) for scene in PLAYED}
        for scene, question, facts in (row.split("\t") for row in rows if not row.startswith("#")):
            verdict, reply = ask(games[scene], question, facts)
            verdicts[verdict] += 1
            if args.show == "all" or (args.show and verdict != "answered"):
                print(f"{verdict}: {question}\n    {reply}")
    for verdict in ("answered", "unanswered", "misleading"):
        print(f"{verdict:11}{verdicts[verdict]:4} {verdicts[verdict] / verdicts.total():6.1%}")


if __name__ == "__main__":
    main()
