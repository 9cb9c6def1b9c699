"""Finds names, nominals and pronouns."""
