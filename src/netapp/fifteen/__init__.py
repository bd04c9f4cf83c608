"""The second game: classic play, the coach, Check a position, and the arcade."""
