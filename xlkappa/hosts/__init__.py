"""The programs that users meet. They hold no statistics and no rules about cells."""
