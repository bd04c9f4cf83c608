"""The lanes, compiled for AVX2."""

include "generator.pxi"
include "sieve.pxi"
