"""A game in progress: turns, undo and saves."""
