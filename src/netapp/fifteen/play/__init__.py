"""The help that a player of Fifteen can ask for during and after a game."""
