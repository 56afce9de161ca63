"""The game master's answers to questions in the player's own words. content/answers.toml has their wording."""

from arena.session.answers.topics import answer

__all__ = ["answer"]
