"""Packs of Net boards: the list of them, and each one's grid."""
