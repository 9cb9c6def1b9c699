"""Groups mentions into entities."""
