"""Building a game into its output folder."""
