"""Measurements against the targets for balance and speed. None of them is a test."""
