"""Relation extraction for spaCy."""
