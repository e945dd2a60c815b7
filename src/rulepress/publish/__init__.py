"""Bringing a DokuWiki up to date with a built game, without losing what others wrote there."""
