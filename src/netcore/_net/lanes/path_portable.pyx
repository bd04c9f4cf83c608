"""The lanes for any CPU: SSE2, NEON or plain words, whichever the compiler may assume."""

from netcore._net.lanes.word cimport cpu_runs_avx2, cpu_runs_avx512

include "path.pxi"


def wider_paths():
    """Those that this CPU can run. Asked here, since even loading another one may not be safe."""
    return ["avx512"] * cpu_runs_avx512() + ["avx2"] * cpu_runs_avx2()
