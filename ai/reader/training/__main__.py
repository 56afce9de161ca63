"""Retrains the reader and writes its weights: python -m ai.reader.training"""

from collections import Counter

from ai.reader import read
from ai.reader.deeds import FREE
from ai.reader.scorer import WEIGHTS, Scorer
from ai.reader.training.corpus import Line, lines
from ai.reader.training.train import train
from arena.engine.state.steps import Act


def verdict(line: Line, scorer: Scorer) -> str:
    """Whether the line's acts are read rightly, asked about, or spent on something else."""
    reading = read(line.text, line.scene, scorer=scorer)
    acts = [step.act for step in reading.steps]
    while len(acts) > len(line.deeds) and acts[0] in (Act.MOVE, Act.USE):
        del acts[0]
    fits = len(acts) == len(line.deeds) and all(a in fair for a, fair in zip(acts, line.deeds, strict=True))
    if reading.tentative:
        return "right" if fits or Act.ASK in line.deeds[0] else "asked"
    if reading.unsure == "act":
        return "asked"
    return "right" if fits else "asked" if FREE.issuperset(acts) else "wrong"


def main() -> None:
    corpus = list(lines())
    trained = train(corpus)
    trained.scorer.save(WEIGHTS)
    counts = Counter(verdict(line, scorer) for scorer, unseen in trained.held_out for line in unseen)
    shares = ", ".join(f"{counts[key] / counts.total():.1%} {key}" for key in ("right", "asked", "wrong"))
    print(f"Trained on {len(corpus):,} lines; {WEIGHTS.name} is {WEIGHTS.stat().st_size / 1e6:.2f} MB.")
    print(f"Acts in scenes left out of training: {shares}.")


if __name__ == "__main__":
    main()
