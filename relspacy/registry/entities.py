"""The components that find mentions and group them."""
