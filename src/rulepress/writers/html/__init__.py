"""The book as HTML."""
