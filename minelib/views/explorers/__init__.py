"""One file for each explorer."""
