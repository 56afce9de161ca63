"""The course of a run: forks, halts, rewards and defeats. It plays no fight, and knows nothing of a game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from arena.engine.state.fight import Ending, Fight
from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.loading.campaign.schema import Way
from arena.loading.schema import EncounterSpec
from arena.modes.campaign import aftermath, epilogue, forks, rewards, scenes
from arena.modes.campaign.run import LAST_DEFEAT, Chapter, RoadChoice, Run, RunPhase, RunSetup
from arena.modes.party import Party
from arena.narration import board
from arena.narration.grammar import counted, listed
from arena.narration.lines import Kind, Line
from arena.session.reply import Output

FIRST_COINS = 2
COINS_FOR_A_WIN = 1
RUMOUR_PRICE = 1
RUMOURS_FOR_A_PARLEY = 2


class Course:
    """Takes a run on to the next thing that it needs, and gathers in `told` what there is to show."""

    def __init__(self, setup: RunSetup, run: Run | None = None) -> None:
        self.setup = setup
        self.run = run or Run(Party.new(setup.rules, setup.hero, strict=setup.strict), coins=FIRST_COINS)
        self.told: list[Output] = []

    def set_out(self) -> None:
        self._next_stop()

    def choose(self, pick: RoadChoice) -> None:
        """`pick` is one of the run's `picks`."""
        match pick.kind:
            case "reward":
                self._gain(pick.id)
                self._next_stop()
            case "buy" | "rumour":
                self._buy(pick)
            case "leave":
                self._next_stop()
            case "cell" | "debt":
                self._get_free(pick)
            case _:
                self._take(pick)

    def close_fight(self, fight: Fight) -> None:
        """`fight` is over, and has had its `aftermath.first_aid`."""
        if self._way.kind == Way.PARLEY:
            self._close_parley(fight.ending is Ending.WON)
            return
        self._gather_party(fight)
        ending, last = fight.ending or Ending.DRAW, self._way.kind == Way.FINALE
        spec = scenes.battle(self.setup, self.run).spec
        self._close_chapter(ending, epilogue.of_fight(self.setup, self.run, spec, fight))
        self._be_remembered(spec, fight)
        if ending is Ending.WON and last:
            self._end(won=True)
        elif ending is Ending.WON:
            self._offer_rewards()
        elif ending is Ending.DRAW and not last:
            self._next_stop()
        else:
            self._suffer_defeat(ending)

    # The road.

    @property
    def _way(self) -> RoadChoice:
        assert self.run.way
        return self.run.way

    def _next_stop(self, again: bool = False) -> None:
        stop, stops = self.run.stop + (not again), len(library.road().stops)
        self._change(stop=stop, way=None)
        self.told.append({"event": "stop", "number": stop, "of": stops})
        self._say(Kind.HEADING, "road.heading", stop=stop, stops=stops)
        if not again and (omen := self.setup.finale.omens.get(stop)):
            self.told.append(Line(Kind.STORY, omen))
        if stop > 1:
            self.told.append(Line(Kind.INFO, condition(self.run)))
        self._change(phase=RunPhase.FORK, picks=forks.ways(self.setup, self.run))

    def _take(self, way: RoadChoice) -> None:
        self._change(way=way, picks=(), tended=())
        if way.kind not in (Way.REST, Way.TRADER):
            self._change(phase=RunPhase.FIGHT)
            return
        halt = forks.halts(way.kind)[way.id]
        self.told += [Line(Kind.HEADING, halt.title), Line(Kind.STORY, halt.arrival)]
        self._close_chapter("", halt.remembered)
        if way.kind == Way.TRADER:
            self._lay_out(rewards.for_sale(self.run, self.setup.chance("wares", self.run.stop)), rumour=True)
        else:
            self._rest()
            self._hear()
            self._next_stop()

    def _rest(self) -> None:
        self._change(party=self.run.party.rested())
        scene = self.run.party.visit()
        rule = scene.rules.cite("rest")
        self.told.append({"event": "rested", "who": scene.player, "rules": [rule]})
        self._say(Kind.INFO, "road.rested", rule=rule)

    def _unheard(self) -> list[str]:
        return [fact for fact in self.setup.finale.rumours if fact not in self.run.known]

    def _hear(self, rumours: int = 1) -> None:
        villain = self.setup.finale.leader
        for name in self._unheard()[:rumours]:
            fact = next(fact for fact in villain.facts if fact.id == name)
            self.told.append(Line(Kind.STORY, self.setup.finale.rumours[name]))
            self._say(Kind.INFO, "road.learned" if self.run.known else "road.first-learned", fact=fact.text)
            self._change(known=(*self.run.known, name))
            if (
                len(self.run.known) == scenes.FACTS_FOR_WEAKNESS
                and villain.weakness
                and not self.setup.strict
            ):
                self._say(Kind.INFO, "road.weakness", name=villain.name, weakness=villain.weakness.text)

    # Rewards and traders.

    def _offer_rewards(self) -> None:
        if self.run.in_debt:
            self._say(Kind.STORY, "defeat.collected")
            self._change(in_debt=False)
            self._next_stop()
            return
        names = rewards.offered(self.run, self.setup.chance("rewards", self.run.stop))
        picks = tuple(_reward_pick("reward", name) for name in names)
        self._change(phase=RunPhase.REWARD, picks=picks, coins=self.run.coins + COINS_FOR_A_WIN)

    def _gain(self, name: str) -> None:
        reward = library.rewards()[name]
        self.run = rewards.granted(self.run, name)
        self.told.append({"event": "reward", "id": name})
        advice = words("reward.try", line=reward.line) if reward.line else ""
        self.told.append(
            Line(
                Kind.INFO,
                f"{words(f'reward.{reward.kind}', name=(reward.companion or reward).name)} {advice}".strip(),
            )
        )

    def _lay_out(self, wares: list[str], rumour: bool) -> None:
        """Only what the hero can pay for is offered, and with nothing left they move on."""
        coins = self.run.coins
        picks = [_reward_pick("buy", name) for name in wares if library.rewards()[name].price <= coins]
        if rumour and self._unheard() and coins >= RUMOUR_PRICE:
            title = words("trade.rumour", price=counted(RUMOUR_PRICE, "crowns"))
            picks.append(
                RoadChoice("rumour", "", title, words("trade.about", name=self.setup.finale.leader.name))
            )
        if picks:
            self._change(phase=RunPhase.TRADE, picks=(*picks, RoadChoice("leave", "", words("trade.leave"))))
        else:
            self._say(Kind.STORY, "trade.spent")
            self._next_stop()

    def _buy(self, pick: RoadChoice) -> None:
        left = [each for each in self.run.picks if each != pick]
        if pick.kind == "rumour":
            self._change(coins=self.run.coins - RUMOUR_PRICE)
            self._hear()
        else:
            self._change(coins=self.run.coins - library.rewards()[pick.id].price)
            self._gain(pick.id)
        self._lay_out([each.id for each in left if each.kind == "buy"], any(e.kind == "rumour" for e in left))

    # After a fight.

    def _close_parley(self, won: bool) -> None:
        parley = library.road().parleys[self._way.id]
        told = parley.remembered if won else words("chapters.parley-lost", name=parley.envoy.name)
        self._close_chapter(Ending.WON if won else Ending.DRAW, told)
        if won:
            self._hear(RUMOURS_FOR_A_PARLEY)
            self._offer_rewards()
        else:
            self._next_stop()

    def _gather_party(self, fight: Fight) -> None:
        before = self.run.party
        result = aftermath.leave(before, fight)
        party, returned = result.party.settled()
        self._change(party=party, tricks=(*self.run.tricks, *aftermath.tricks_tried(fight)))
        if self._way.kind == Way.FINALE and result.ending is Ending.WON:
            return
        for item in returned:
            self._say(Kind.INFO, "road.returned", item=item.name, rule=fight.rules.cite("steal"))
        for member in before.members[1:]:
            if member.id in result.dead:
                self._say(Kind.STORY, "road.buried", name=member.spec.name)
        if result.revived and result.ending in (Ending.WON, Ending.DRAW):
            self._say(Kind.TEACHING, "road.revived", names=listed(result.revived))

    def _be_remembered(self, spec: EncounterSpec, fight: Fight) -> None:
        victim = aftermath.betrayal(fight)
        if victim and not self.run.betrayed:
            self._change(betrayed=victim.name)
            self._say(Kind.STORY, "memory.faithless", name=victim.name)
        if self._way.kind == Way.FINALE:
            trick = aftermath.favourite(aftermath.tricks_tried(fight))
            self._change(known=fight[self.setup.finale.villain].learned, wise_to=trick)
            return
        met = {member.id for member in spec.cast}
        rivals = [each for each in self.run.rivals if each.spec.id not in met]
        friends = [each for each in self.run.friends if each.spec.id not in met]
        found = aftermath.acquaintances(spec, fight, victim.id if victim else None)
        rival = next((each for each in found if each.cause in aftermath.RIVALRIES), None)
        friend = next((each for each in found if each.cause not in aftermath.RIVALRIES), None)
        last = self.run.defeats + 1 >= LAST_DEFEAT and fight.ending not in (Ending.WON, Ending.DRAW)
        for each, company in ((rival, rivals), (friend, friends)):
            if each:
                company.append(each)
            if each and not last:
                self._say(Kind.STORY, f"memory.{each.cause}", name=each.spec.name)
        self._change(rivals=tuple(rivals), friends=tuple(friends))
        if friend and not self.run.betrayed:
            self._hear()

    def _suffer_defeat(self, ending: Ending) -> None:
        self._change(defeats=self.run.defeats + 1)
        if self.run.defeats >= LAST_DEFEAT:
            self._end(won=False)
            return
        self._say(Kind.HEADING, "defeat.heading")
        self._say(Kind.STORY, "defeat.fled" if ending is Ending.FLED else "defeat.taken")
        self._say(Kind.INFO, "defeat.stakes")
        held = rewards.in_force(self.run)
        latest = next(reversed(held), "")
        cost = words("defeat.cell-cost", name=held[latest].name) if latest else words("defeat.cell-coins")
        picks = [RoadChoice("cell", latest, words("defeat.cell"), cost)]
        if self.run.stop < len(library.road().stops) - 1:  # there is still time to pay
            picks.append(RoadChoice("debt", "", words("defeat.debt"), words("defeat.debt-cost")))
        self._change(phase=RunPhase.CAPTIVE, picks=tuple(picks))

    def _get_free(self, pick: RoadChoice) -> None:
        self._say(Kind.STORY, f"defeat.{pick.kind}-told")
        if pick.id:
            self.run = rewards.forfeited(self.run, pick.id)
        else:
            self._change(coins=0, in_debt=pick.kind == "debt")
        *earlier, last = self.run.chapters
        self._change(chapters=(*earlier, last._replace(told=f"{last.told} {words(f'chapters.{pick.kind}')}")))
        self._rest()
        self._hear(pick.kind == "cell")
        self._next_stop(again=self._way.kind == Way.FINALE)

    def _end(self, won: bool) -> None:
        self._change(phase=RunPhase.NOTHING, picks=(), won=won)
        title = words("epilogue.won" if won else "epilogue.lost", hero=self.setup.hero.name)
        self.told.append(Line(Kind.HEADING, title))
        self.told += [Line(Kind.STORY, paragraph) for paragraph in epilogue.of_run(self.setup, self.run)]
        self.told.append({"event": "ending", "id": "won" if won else "lost", "title": title})

    def _close_chapter(self, outcome: str, told: str) -> None:
        chapter = Chapter(self.run.stop, Way(self._way.kind), self._way.title, str(outcome), told)
        self._change(chapters=(*self.run.chapters, chapter))

    def _change(self, **changes: Any) -> None:
        self.run = replace(self.run, **changes)

    def _say(self, kind: Kind, key: str, **slots: object) -> None:
        self.told.append(Line(kind, words(key, self.setup.dice(key) + self.run.stop, **slots)))


def _reward_pick(kind: str, name: str) -> RoadChoice:
    reward = library.rewards()[name]
    note = counted(reward.price, "crowns") if kind == "buy" else reward.kind
    return RoadChoice(kind, name, f"{reward.name} ({note})", reward.text)


def condition(run: Run) -> str:
    """The party's health and purse, in a line."""
    scene = run.party.visit()
    states = [
        ", ".join([f"{each.name}: {board.health(scene, each)}", *(status.name for status in each.conditions)])
        for each in run.party.fighters(scene)
    ]
    return " · ".join([*states, counted(run.coins, "crowns")])
