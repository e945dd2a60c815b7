"""Playing many seeded games, and measuring them."""
