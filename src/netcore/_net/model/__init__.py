"""What a board is: tilings, topology, shapes, positions and game IDs."""
