"""Fifteen's Cython kernels. Python checks everything that they are given."""
