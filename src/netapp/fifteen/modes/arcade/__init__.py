"""The arcade. `levels`, `run` and `scores` are its rules, and have no Kivy in them."""
