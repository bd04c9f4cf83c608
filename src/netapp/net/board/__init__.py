"""Drawing a board of Net, and finding the tile under a finger."""
