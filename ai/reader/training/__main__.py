"""Retrains the reader at both strengths, and writes its weights: python -m ai.reader.training"""

import argparse
import gc
import time
from collections import Counter
from collections.abc import Sequence

import torch
from platformdirs import user_cache_path

from ai.reader import arrays, pretrained, read
from ai.reader.arrays import Arrays
from ai.reader.encoder import Encoder
from ai.reader.scorer import BUILT_IN, COMMON, WEIGHTS, WITH_ENCODER, Scorer
from ai.reader.sequence import for_encoder
from ai.reader.training import corpus, train
from ai.reader.training.cache import CachingEncoder
from ai.reader.training.choices import rankers
from ai.reader.training.examples import Example, parsed
from ai.reader.training.fit_network import fit
from ai.reader.training.marking import shares, verdict
from ai.reader.training.networks import Adapted, Recurrent

HELD_OUT = (
    "arctic-radar-station",
    "casino-heist",
    "ogre-ferry",
    "opera-flies",
    "salt-caravan",
    "toy-factory",
)
ADAPTER = "it takes most of the time; `resume` gives the shipped one a single further pass"


def _adapted(how: str, examples: Sequence[Example], encoder: Encoder) -> Arrays:
    if how == "new":
        return fit(Adapted(examples, encoder), Adapted.recipe)
    shipped = arrays.under("adapted", arrays.load(WEIGHTS / f"{WITH_ENCODER}.npz"))
    if how == "keep":
        return shipped
    model = Adapted(examples, encoder)
    model.resume(shipped)
    return fit(model, Adapted.further)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ai.reader.training", description=__doc__)
    parser.add_argument("--adapter", choices=("new", "resume", "keep"), default="new", help=ADAPTER)
    how = parser.parse_args().adapter
    gc.disable()  # Nearly all that is made here is kept to the end.
    torch.set_flush_denormal(True)
    encoder = CachingEncoder(pretrained.fetch(), user_cache_path("villain-arena") / "encodings.pickle")
    lines = list(corpus.lines())
    unseen = [line for line in lines if line.source in HELD_OUT]
    known = corpus.known_stems(lines)
    examples = train.examples_of([line for line in lines if line.source not in HELD_OUT], known)
    common = {"known": sorted(known)} | train.linears(examples)
    common |= train.prefixed("recurrent", fit(Recurrent(examples), Recurrent.recipe))
    adapted = _adapted(how, examples, encoder)
    encoder.prepare(
        for_encoder(e.words, encoder.knows) for e in examples if e.line.whole and not e.line.copied
    )
    weights = {COMMON: common, BUILT_IN: {}, WITH_ENCODER: train.prefixed("adapted", adapted)}
    for name, own in ((BUILT_IN, None), (WITH_ENCODER, encoder)):
        weights[name] |= rankers(examples, own)
        weights[name] |= train.blends(
            [parsed(line, known) for line in unseen], Scorer(common, weights[name], own)
        )
        print(f"{name}: trained on {len(examples):,} examples, {time.process_time():.0f} s of CPU so far")
        scorer = Scorer(common, weights[name], own)
        verdicts = (verdict(read(line.text, line.scene, line.memory, scorer), line) for line in unseen)
        print(f"  {len(unseen):,} lines held out: {shares(Counter(verdicts))}")
    encoder.save()
    for name in weights:
        arrays.save(WEIGHTS / f"{name}.npz", weights[name])


if __name__ == "__main__":
    main()
