"""A game in progress. Front ends use `session.GameSession`, and modes subclass `mode.Mode`."""
