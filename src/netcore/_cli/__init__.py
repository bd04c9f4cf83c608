"""The `netcore` command."""
