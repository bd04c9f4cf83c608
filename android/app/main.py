"""Where Android starts the game. The game itself is installed by recipes/netcore."""

from netapp.__main__ import main

main([])
