"""Numbers only: distances, coefficients and intervals."""
