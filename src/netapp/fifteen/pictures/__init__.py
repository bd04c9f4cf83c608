"""The twelve pictures, as outlines and motions. Only `easel` and `view` need Kivy."""
