"""Compiled code. It trusts its arguments, so the modules one level up check them first."""
