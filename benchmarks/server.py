"""Many players on one public server: `python -m benchmarks.server [--players N] [--seconds S]`.

Each plays the shipped fights in turn, sends a line every five seconds, and asks for previews while typing it.
With no options, it writes its table into docs/browser.md.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import resource
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from ai.reader import pretrained
from arena.cli.serve import WARM
from arena.ui.web.limits import Limits
from benchmarks import pages
from benchmarks.serving import serving

PERIOD = 5.0  # seconds from one line to the next
PREVIEW_GAP = Limits.preview_rest / 1000  # the fastest pace at which the page asks
PREVIEWS = round(3 / PREVIEW_GAP)  # three seconds of typing
TARGET_SECONDS, TARGET_BYTES = 0.3, 10**9
LINES = (
    "I lunge at {foe} with everything I have",
    "sweep the legs from under {foe}",
    "I shove {prop} over on to {foe}",
    '"Give it up, {foe}. Nobody is coming to help you."',
    "throw something heavy at {foe}",
    "charge at {foe} and knock them down",
)


class Player:
    def __init__(self, address: str, number: int, timings: dict[str, list[float]]) -> None:
        self._connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
        self._headers = {"Content-Type": "application/json"}
        self._chance, self._timings, self._number = Random(number), timings, number

    def call(self, name: str, due: float | None = None, /, **body: object) -> Any:
        """Timed from when it was due, so that waiting behind a slow preview counts too."""
        began = due or time.monotonic()
        self._connection.request("POST", f"/api/{name}", json.dumps(body).encode(), self._headers)
        response = self._connection.getresponse()
        answer = json.load(response)
        self._timings[name].append(time.monotonic() - began)
        if response.status != 200 or answer.get("stale"):
            raise RuntimeError(f"{name} {body}: {answer.get('error', 'not played')}")
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return answer

    def play(self, begin: float, end: float) -> None:
        """The times are fixed beforehand, so a slow server gets no fewer lines."""
        wait_until(begin)
        fights = [card["id"] for card in self.call("front")["fights"]]
        games = (
            self.call("start", kind="fight", name=fights[n % len(fights)], seed=n)
            for n in count(self._number)
        )
        game = next(games)
        for turn in range(1, int((end - begin) / PERIOD) + 1):
            due = begin + turn * PERIOD
            while not (line := self._line(game)):
                game = next(games)
            for left in range(PREVIEWS, 0, -1):
                if time.monotonic() > due - (left - 1) * PREVIEW_GAP:
                    continue  # as on the page, a slow server is asked for fewer
                wait_until(due - left * PREVIEW_GAP)
                self.call(
                    "preview", game=game["id"], text=line[: len(line) * (PREVIEWS - left + 1) // PREVIEWS]
                )
            wait_until(due)
            game = self.call("play", due, game=game["id"], version=game["version"], key=str(turn), text=line)
            if any(block["kind"] == "sums" for block in game["blocks"]):
                self._timings["rolled"].append(self._timings["play"][-1])

    def _line(self, game: Any) -> str:
        """Empty once the fight is over. A line that the game refuses is followed by the end of the turn."""
        board, kinds = game["board"], {block["kind"] for block in game["blocks"]}
        if not board["heading"].startswith("Round"):
            return ""
        if game["prompt"]["kind"] != "move":
            options = [option["typed"] for block in game["blocks"] for option in block.get("options", ())]
            return options[0] if options else "end turn"
        foes = [
            each for each in board["cast"] if each["side"] == "villain" and each["zone"] and not each["out"]
        ]
        if "story" not in kinds or not foes:
            return "end turn"
        near = [foe for foe in foes if foe["zone"] == board["cast"][0]["zone"]] or foes
        prop = self._chance.choice(board["props"] or [{"name": "something"}])
        return self._chance.choice(LINES).format(foe=self._chance.choice(near)["name"], prop=prop["name"])


def wait_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))


def p95(samples: list[float]) -> float:
    return sorted(samples)[math.ceil(0.95 * len(samples)) - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60, help="at least 10")
    options = parser.parse_args()
    load, each = os.getloadavg()[0], [defaultdict(list) for _ in range(options.players)]
    with TemporaryDirectory() as home, serving(Path(home), "--public") as (address, process):
        if not any(line.startswith(WARM) for line in process.stdout or ()):
            sys.exit("The server did not start.")
        start, arrivals = time.monotonic(), Random(0)
        with ThreadPoolExecutor(options.players) as pool:
            playing = [
                pool.submit(
                    Player(address, n, timings).play,
                    start + arrivals.random() * PERIOD,
                    start + options.seconds,
                )
                for n, timings in enumerate(each)
            ]
        for player in playing:
            player.result()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    names = {
        "play": "A line",
        "rolled": "A line with dice in its reply",
        "preview": "A preview",
        "start": "Starting a fight",
    }
    times = {name: [sample for timings in each for sample in timings[name]] for name in names}
    rows = ["| reply | count | median | 95% within | slowest |\n| --- | --- | --- | --- | --- |"]
    for name, samples in times.items():
        figures = " | ".join(f"{of(samples) * 1000:.0f} ms" for of in (median, p95, max))
        rows.append(f"| {names[name]} | {len(samples)} | {figures} |")
    note = (
        f"With {options.players} players for {options.seconds:g} s, "
        f"and {'the' if pretrained.folder() else 'no'} encoder, "
        f"the server took {memory / 1e6:.0f} MB at most "
        f"and {usage.ru_utime + usage.ru_stime:.0f} s of CPU with its start."
    )
    print(table := "\n".join([*rows, "", note, pages.measured(load), ""]))
    if options == parser.parse_args([]):
        pages.write("browser", "load", table)
    met = max(p95(times["play"]), p95(times["preview"])) <= TARGET_SECONDS and memory < TARGET_BYTES
    print(f"{'met' if met else 'MISSED'}: 95% within {TARGET_SECONDS} s, in under {TARGET_BYTES / 1e9:g} GB")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
