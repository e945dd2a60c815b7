"""A compiler for tabletop rulebooks."""
