"""Lessons: a mode that leads a learner through the steps of a lesson file, over the real engine."""

from arena.modes.lessons.lesson import Lesson

__all__ = ["Lesson"]
