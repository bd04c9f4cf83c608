"""The twelve pictures, as outlines and motions. Only `easel` needs Kivy."""
