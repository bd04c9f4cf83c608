from netcore._net.lanes.path_portable import Generator as Generator
from netcore._net.lanes.path_portable import Sieve as Sieve
from netcore._net.lanes.path_portable import instructions as instructions
