"""Solving and rating: the direct rules, what-ifs and the complete search."""
