"""The parts that screens are made of. Sizes in their arguments are in dp."""
