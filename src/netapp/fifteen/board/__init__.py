"""Drawing a board of Fifteen, and sliding its tiles."""
