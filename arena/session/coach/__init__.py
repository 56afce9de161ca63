"""Teaching during play: notes on rules, the recap, `compare` and the player's progress. It only listens."""
