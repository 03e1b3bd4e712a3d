"""The release zip, for people who never open a terminal."""
