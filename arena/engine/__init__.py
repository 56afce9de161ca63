"""The rules as pure functions over plain data. Nothing here prints, rolls or reads a file."""
