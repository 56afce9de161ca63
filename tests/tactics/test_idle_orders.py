"""An order that could change nothing sends nobody running about."""

from ai.tactics import choose
from ai.tactics.orders import ORDERED
from arena.engine.state.steps import Act, How, Step, Wording
from arena.engine.state.view import view
from tests.table import Table, refused_with, scene


def test_an_ally_is_not_ordered_to_use_what_is_not_there():
    with refused_with("nothing of that kind here for Pip"):
        Table().do(Act.ORDER, "pip", order=Step(Act.USE, "wren", words=Wording(thing="lemonade")))


def test_an_order_to_put_out_flames_needs_no_thing():
    table = Table()
    table.do(Act.ORDER, "pip", order=Step(Act.USE, "wren", how=(How.DOUSE,)))
    assert table["pip"].orders.how == (How.DOUSE,)


def test_an_ally_does_not_cross_the_room_to_do_nothing():
    table = Table(scene(pip={"items": ["sword"]}))
    table.do(Act.ORDER, "pip", order=Step(Act.USE, "morwen", item="sword"))
    table.turn_of("pip")
    assert ORDERED not in choose(view(table.fight, table["pip"].side), "pip", "tactical", "0").reasons
