"""A quick drill on the rules most often missed."""
