"""The forms in which Net boards are read and written, one module a format."""
