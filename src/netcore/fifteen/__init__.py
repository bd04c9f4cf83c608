"""Fifteen, the sliding-tile puzzle."""
