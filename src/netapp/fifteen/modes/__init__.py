"""The ways to play Fifteen."""
