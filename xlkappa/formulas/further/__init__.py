"""The block formulas for the further statistics, a module for each topic."""
