"""Playing an adventure: places between fights, the lines typed in them, and what the party carries on."""
