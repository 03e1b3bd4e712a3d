"""The Excel add-in."""
