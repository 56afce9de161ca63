"""Retrains the reader at both strengths, and writes its weights: python -m ai.reader.training"""

import gc
import time
from collections import Counter

import torch
from platformdirs import user_cache_path

from ai.reader import arrays, pretrained, read
from ai.reader.scorer import BUILT_IN, COMMON, WEIGHTS, WITH_ENCODER, Scorer
from ai.reader.training import corpus, train
from ai.reader.training.cache import CachingEncoder
from ai.reader.training.choices import rankers
from ai.reader.training.fit_network import fit_network
from ai.reader.training.marking import shares, verdict

HELD_OUT = ("arctic-radar-station", "casino-heist", "long-posts", "ogre-ferry", "opera-flies", "toy-factory")


def main() -> None:
    gc.disable()  # Nearly all that is made here is kept to the end.
    torch.set_flush_denormal(True)
    encoder = CachingEncoder(pretrained.fetch(), user_cache_path("villain-arena") / "vectors.pickle")
    lines = list(corpus.lines())
    unseen = [line for line in lines if line.source in HELD_OUT]
    known = corpus.known_stems(lines)
    examples = train.examples_of([line for line in lines if line.source not in HELD_OUT], known)
    weights = {COMMON: train.common(examples, known)}
    for name, own in ((BUILT_IN, None), (WITH_ENCODER, encoder)):
        network = fit_network(examples, train.labels(examples), own)
        weights[name] = train.prefixed("network", network) | rankers(examples, own)
        print(f"{name}: trained on {len(examples):,} examples, {time.process_time():.0f} s of CPU so far")
        scorer = Scorer(weights[COMMON], weights[name], own)
        verdicts = (verdict(read(line.text, line.scene, line.memory, scorer), line) for line in unseen)
        print(f"  {len(unseen):,} lines held out: {shares(Counter(verdicts))}")
    encoder.save()
    for name in weights:
        arrays.save(WEIGHTS / f"{name}.npz", weights[name])


if __name__ == "__main__":
    main()
