"""The worksheet formulas. `catalogue` declares each once, and every host is generated from it."""
