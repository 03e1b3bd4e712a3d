"""Finding the units and the coders in a table as people keep it, from a file or a DataFrame."""
