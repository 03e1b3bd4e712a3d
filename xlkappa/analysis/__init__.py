"""Everything worth knowing about one set of ratings."""
