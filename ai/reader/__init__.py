"""Text to steps: reads a typed line as a game master would, offline and deterministically."""
