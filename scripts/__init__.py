"""Tools for maintainers. None of this is installed."""
