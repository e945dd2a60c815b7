"""Starting a game: from the starter, from another game, or from a document."""
