"""Natural questions about two staged fights, each with the fact that it asks for."""
