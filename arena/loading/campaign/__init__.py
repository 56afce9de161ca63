"""The campaign's content: its road, its rewards and its arch-villains."""
