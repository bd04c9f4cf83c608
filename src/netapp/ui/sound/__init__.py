"""Sound for both games: `synth` makes samples from rows of notes, and `player` plays them."""
