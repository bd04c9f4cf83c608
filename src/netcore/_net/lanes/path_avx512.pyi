from netcore._net.lanes.path_portable import Regrafter as Regrafter
from netcore._net.lanes.path_portable import Regrower as Regrower
from netcore._net.lanes.path_portable import Sieve as Sieve
from netcore._net.lanes.path_portable import instructions as instructions
