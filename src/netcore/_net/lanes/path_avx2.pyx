"""The lanes, compiled for AVX2."""

include "path.pxi"
