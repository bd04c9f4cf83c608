"""The lanes, compiled for AVX-512: the words of AVX2, with three-input logic and 32 registers."""

include "path.pxi"
