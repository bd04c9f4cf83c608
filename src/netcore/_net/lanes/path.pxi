# What each build of the lanes holds.

from netcore._net.lanes.word cimport INSTRUCTIONS

include "generator.pxi"
include "sieve.pxi"


def instructions():
    return INSTRUCTIONS.decode()
