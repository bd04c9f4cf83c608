"""`python -m netcore` is the `netcore` command."""

from netcore._cli import main

if __name__ == "__main__":
    main()
