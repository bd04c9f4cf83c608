"""Solves a board as a person would, and keeps the reason for every step."""
