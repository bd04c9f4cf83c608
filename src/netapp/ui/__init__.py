"""What screens are made of: the window, navigation, widgets, the theme and sound."""
