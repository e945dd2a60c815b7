"""From a game's folder to its output folder, doing no work twice."""
