"""A game in progress. It joins the reader, the fight and the AI, with commands, undo and saves."""
