"""The two judgements that the game makes: what a line means, and what a fighter should do."""
