"""The order of play: initiative, rounds and turns."""
