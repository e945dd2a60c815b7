"""Prose and rules as one format-neutral tree."""
