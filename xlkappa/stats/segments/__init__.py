"""Agreement on freely marked segments. All the work is on their boundaries, so length costs nothing."""
