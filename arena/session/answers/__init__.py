"""Answers to questions in the player's own words. content/answers.toml has their cues and wording."""

from arena.session.answers.topics import answer, as_asked

__all__ = ["answer", "as_asked"]
