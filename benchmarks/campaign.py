"""The campaign's measures, each with its sample: `python -m benchmarks.campaign -n RUNS`.

It exits 1 if a run does not end, or a save does not resume. A target that is missed is only marked.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from math import sqrt
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ai.tactics import DIFFICULTIES
from arena import modes, rulesets
from arena.loading.campaign import library
from arena.loading.campaign.schema import Way
from arena.modes.campaign import choosing, simulation
from arena.modes.campaign.campaign import Campaign, new_setup
from arena.modes.campaign.run import Run
from arena.modes.campaign.simulation import Played
from arena.modes.starting import CAMPAIGN, Start, new_game
from arena.session.saving import open_save
from arena.session.session import GameSession
from arena.storage.profile import Profile

HEROES = library.shipped_ids("heroes")
FIGHTS = (Way.SET_PIECE, Way.SKIRMISH, Way.GRUDGE, Way.FINALE)
MOST_LINES = 2000


class Job(NamedTuple):
    number: int  # it picks the ruleset and the hero too, in rotation
    heroes: str = "tactical"
    favourite: str | None = None

    @property
    def rules(self) -> str:
        return rulesets.SHIPPED[self.number % len(rulesets.SHIPPED)]

    @property
    def hero(self) -> str:
        return HEROES[self.number % len(HEROES)]


def play(job: Job) -> Played:
    setup = new_setup(job.number, job.rules, job.hero)
    return simulation.play(setup, job.heroes, DIFFICULTIES["normal"], job.favourite)


def resumed_saves(job: Job) -> int:
    """Play a run by typed lines, going on from its autosave at every choice. Returns how many were opened."""
    with TemporaryDirectory() as folder:
        profile, opened = Profile(Path(folder)), 0
        start = Start(CAMPAIGN, CAMPAIGN, job.rules, job.hero, seed=job.number)
        session = GameSession(new_game(start, profile), notes=False)
        reply = session.start()
        for _ in range(MOST_LINES):
            game = session.game
            run: Run = game.now.story
            if run.picks and session.saver.path:
                session = GameSession(open_save(profile, session.saver.path, modes.prepare), notes=False)
                assert session.start().prompt == reply.prompt, f"{job}: another prompt at stop {run.stop}"
                assert session.game.now.story == run, f"{job}: another run at stop {run.stop}"
                opened += 1
            if run.over:
                return opened
            assert isinstance(game.mode, Campaign)
            if run.picks:
                reply = session.submit(str(run.picks.index(choosing.automatic(game.mode.setup, run)) + 1))
            elif reply.prompt and reply.prompt.question:
                reply = session.submit("1")
            else:
                hint = session.submit("hint").lines[-1].text.split("`")
                line = hint[1] if hint[1:] else "end turn"
                asked_already = line.endswith("?") and line == game.log[-1].typed
                before, reply = game.now, session.submit("end turn" if asked_already else line)
                reply = session.submit("end turn") if game.now is before else reply
    raise AssertionError(f"{job}: it has not ended after {MOST_LINES} lines")


def _rate(label: str, wins: Iterable[bool], low: float, high: float) -> None:
    results = list(wins)
    if results:
        rate = fmean(results)
        error = sqrt(rate * (1 - rate) / len(results))
        mark = "" if low <= rate <= high else f"  outside {low:.0%} to {high:.0%}"
        print(f"  {label:<12}{rate:5.0%} ±{error:.0%} of {len(results)}{mark}")


def _finished(runs: dict[Job, Run], low: float, high: float) -> None:
    _rate("all", (run.won for run in runs.values()), low, high)
    for name in (*rulesets.SHIPPED, *HEROES):
        _rate(name, (run.won for job, run in runs.items() if name in (job.rules, job.hero)), low, high)


def _fights_won(runs: dict[Job, Run]) -> None:
    won, fought = Counter[str](), Counter[str]()
    for job, run in runs.items():
        for chapter in (each for each in run.chapters if each.way in FIGHTS):
            keys = (chapter.way, f"stop {chapter.stop}", job.rules, job.hero)
            fought.update(keys)
            won.update(keys if chapter.outcome == "won" else ())
    print("Fights won: " + ", ".join(f"{key} {won[key]}/{fought[key]}" for key in sorted(fought)))


def _shared(runs: Iterable[Run]) -> None:
    fought = [{each.title for each in run.chapters if each.way in FIGHTS} for run in runs]
    if shares := [len(one & other) / min(len(one), len(other)) for one, other in combinations(fought, 2)]:
        print(f"Fights that two runs share: {fmean(shares):.0%} over {len(shares)} pairs (target: under 50%)")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200, help="tactical runs (200); the other samples follow")
    parser.add_argument("--saves", type=int, default=2, help="runs to play by typed lines, through saves (2)")
    parser.add_argument("--quick", action="store_true", help="only the tactical runs")
    parser.add_argument("--jobs", type=int, help="how many processes (one for each core)")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:

        def played(jobs: list[Job]) -> dict[Job, Run]:
            return {job: result.run for job, result in zip(jobs, pool.map(play, jobs), strict=True)}

        results = list(pool.map(play, map(Job, range(args.n))))
        runs = {Job(number): result.run for number, result in enumerate(results)}
        print("Runs finished on normal by `tactical` (± one standard error)")
        _finished(runs, 0.35, 0.65)
        _fights_won(runs)
        _shared(runs.values())
        if args.quick:
            return 0
        print("Runs finished by `repeat`")
        _finished(repeats := played([Job(number, "repeat") for number in range(args.n // 4)]), 0, 0.05)
        # Any other run would go just as it did, so only those that passed the reward over are played again.
        sample = results[: max(1, args.n // 8)]
        declined = [sorted(result.offered.difference(result.run.rewards)) for result in sample]
        again = played(
            [Job(number, favourite=name) for number, names in enumerate(declined) for name in names]
        )
        moved, replays = Counter[str | None](), Counter(job.favourite for job in again)
        for job, run in again.items():
            moved[job.favourite] += run.won - runs[Job(job.number)].won
        print(
            f"Always taking one reward, over {len(sample)} runs (target: under 15 points). The largest moves:"
        )
        for name in sorted(moved, key=lambda name: -abs(moved[name]))[:3]:
            print(f"  {name}: {100 * moved[name] / len(sample):+.1f} points ({replays[name]} played again)")
        print(f"All {len(runs) + len(repeats) + len(again)} runs ended.")
        saves = sum(pool.map(resumed_saves, map(Job, range(args.saves))))
        print(f"{saves} saves resumed, at every choice of {args.saves} runs.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
