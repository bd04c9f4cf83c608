"""Making boards: the request, the numbered stream and the search for deep boards."""
