"""What running the rules many times can tell."""
