"""Ways to play beyond a single fight: lessons, adventures and simulation."""
