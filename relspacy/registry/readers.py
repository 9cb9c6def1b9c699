"""Corpus readers and label mappings."""
