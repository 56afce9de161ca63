"""Work done and time gained towards the heroes' goal."""

from dataclasses import replace

from arena.engine.actions.change_rule import ChangeRule, Parties
from arena.engine.state.conditions import Change
from arena.engine.state.events import Worked
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.stage import Prop


def work_on(fight: Fight, worker: Fighter, task: Prop, rule: str, actions: int = 1) -> None:
    worked = task.worked + actions
    fight.props[task.id], fight.lull = replace(task, worked=worked), 0
    fight.emit(Worked(worker.id, task.id, task.work - worked, rules=(rule,)))


class GainTime(ChangeRule):
    """A deadline comes a round later, and a wait ends a round sooner."""

    def apply_to_each(self, fight: Fight, change: Change, parties: Parties) -> None:
        fight.gained, fight.lull = fight.gained + 1, 0


class Work(ChangeRule):
    """An action's work is done on the first task that is unfinished."""

    def apply_to_each(self, fight: Fight, change: Change, parties: Parties) -> None:
        tasks = (fight.props[each] for each in fight.stage.goal.work) if fight.stage.goal else ()
        if parties.actor and (task := next((task for task in tasks if not task.done), None)):
            work_on(fight, parties.actor, task, parties.rule)
