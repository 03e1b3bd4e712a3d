"""The Python interface. `xlkappa` exports its names."""
