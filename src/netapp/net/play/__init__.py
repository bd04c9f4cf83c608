"""The screen on which Net is played, with its controls and hints."""
