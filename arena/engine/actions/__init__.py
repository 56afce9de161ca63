"""What each act does: when it is legal, what it rolls, and what comes of it."""
