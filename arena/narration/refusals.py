"""A refusal in the player's words."""

from arena.engine.state.tasks import Refusal
from arena.loading.files import shipped
from arena.narration.grammar import capital


def reason(refusal: Refusal) -> str:
    """Why the step is not allowed, and what would work."""
    system, _, code = refusal.code.rpartition(".")
    return capital(shipped("refusals")[system or "shared"][code].format_map(refusal.details))
