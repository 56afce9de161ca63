"""One folder for each published system. Nothing outside its folder asks which one is in play."""

from arena.engine.state.registry import DEFAULT, SHIPPED, find, names, register

__all__ = ["DEFAULT", "SHIPPED", "find", "names", "register"]
