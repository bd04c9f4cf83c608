"""Builds the Cython kernels. Everything else about the package is in pyproject.toml.

NETCORE_CHECKED=1 builds them with bounds checks, and NETCORE_PLAIN_LANES=1 without the compiler's
vector types, as MSVC does.
"""

import os
import subprocess
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
# Cython's memoryview support is most of a kernel's C, so it is built once, for all of them.
RUNTIME = "netcore._shared.cython_runtime"
CHECKED = os.environ.get("NETCORE_CHECKED") == "1"

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}

EVERY_KERNEL = ["-O3", "-g0", "-Werror=implicit-function-declaration"]

# A kernel named *_avx2.pyx or *_avx512.pyx is loaded only on a CPU that has those instructions.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
GCC_FLAGS = {
    "avx2": AVX2,
    "avx512": [*AVX2, "-mavx512f", "-mavx512vl", "-mprefer-vector-width=256"],
}


class BuildKernels(build_ext):
    """Chooses each kernel's flags once the compiler, which may be a cross-compiler, is known."""

    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        if self.compiler.compiler_type == "msvc":
            targets_x86 = False  # its lanes are plain words, which gain nothing from the flags
        else:
            targets_x86 = "__x86_64__" in self.predefined_macros()
            for kernel in self.extensions:
                kernel.extra_compile_args += [*EVERY_KERNEL, *GCC_FLAGS.get(variant(kernel), [])]
        self.extensions[:] = [k for k in self.extensions if targets_x86 or not variant(k)]
        super().build_extensions()

    def predefined_macros(self) -> str:
        # A build for several architectures at once cannot answer, and gets the portable path only.
        command = [*self.compiler.compiler_so, "-dM", "-E", "-x", "c", os.devnull]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def variant(kernel: Extension) -> str:
    suffix = kernel.name.rpartition("_")[2]
    return suffix if suffix in GCC_FLAGS else ""


def kernel(source: Path) -> Extension:
    plain = os.environ.get("NETCORE_PLAIN_LANES") == "1"
    return Extension(
        ".".join(source.relative_to(SOURCE).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix()],
        depends=[header.as_posix() for header in sorted(source.parent.glob("*.h"))],
        define_macros=[("NETCORE_PLAIN_LANES", "1")] if plain else [],
    )


def translated(kernels: list[Extension]) -> list[Extension]:
    return cythonize(
        [Extension(RUNTIME, ["cython_runtime.c"]), *kernels],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=RUNTIME,
    )


if __name__ == "__main__":
    setup(
        cmdclass={"build_ext": BuildKernels},
        ext_modules=translated([kernel(source) for source in sorted(SOURCE.rglob("*.pyx"))]),
    )
