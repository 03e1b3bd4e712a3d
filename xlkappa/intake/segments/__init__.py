"""Tables of coded segments."""
