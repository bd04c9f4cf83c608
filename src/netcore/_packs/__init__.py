"""Many boards at once: making, reading, sifting and checking them, as streams of chunks."""
