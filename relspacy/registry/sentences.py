"""The sentence splitter."""
