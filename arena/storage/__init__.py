"""Saved games: plain data as JSON, the save file, the folder of saves, and the autosave."""
