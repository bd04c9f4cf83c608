"""Chiptune music and effects, worked out from their notes when they are first wanted."""
