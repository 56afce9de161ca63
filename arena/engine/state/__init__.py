"""A scene as plain data: who and what is in it, what has happened, and what it waits for."""
