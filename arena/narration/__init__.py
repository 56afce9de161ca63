"""Events and scenes to words. It only listens, and never changes the fight."""
