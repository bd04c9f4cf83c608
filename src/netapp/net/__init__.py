"""The game of Net."""
