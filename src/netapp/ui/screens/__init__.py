"""Screens that both games use, and the way from one to another."""
