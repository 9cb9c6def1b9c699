"""The scripts that rebuild the bundled weights: `python -m recipes.NAME --corpora DIR`."""
