"""Tables and sentences, in Spanish and English."""
