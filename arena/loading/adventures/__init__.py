"""The adventure file: its shape, its checks, and its plot as a graph of states with no dice in it."""
