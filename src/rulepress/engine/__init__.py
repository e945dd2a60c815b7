"""Game state, the questions that rules ask, and who answers them."""
