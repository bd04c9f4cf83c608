"""What surrounds both games: Home, the settings, and opening what people bring."""
