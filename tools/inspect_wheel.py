"""Usage: inspect_wheel.py WHEEL. Compares what a wheel carries with the sources in src/."""

import sys
from pathlib import Path
from zipfile import ZipFile

SOURCE = Path(__file__).parents[1] / "src"
COMPILED_AWAY = {".pyx", ".pxd", ".pxi", ".h", ".po", ".pot"}
HOST_PRODUCTS = {".so", ".pyd", ".pyc", ".c"}

carried = [Path(name) for name in ZipFile(sys.argv[1]).namelist()]
kernels = {path.parent / path.name.split(".")[0] for path in carried if path.suffix == ".so"}
files = {path for path in carried if path.parts[0] in ("netcore", "netapp")}
files -= {path for path in files if path.suffix == ".so"}

sources = {
    path.relative_to(SOURCE)
    for package in ("netcore", "netapp")
    for path in (SOURCE / package).rglob("[!.]*")
    if path.is_file() and path.suffix not in HOST_PRODUCTS
}
wanted = {path for path in sources if path.suffix not in COMPILED_AWAY}
wanted |= {path.with_suffix(".mo") for path in sources if path.suffix == ".po"}
wanted |= {path.with_suffix(".pyi") for path in sources if path.suffix == ".pyx"}
portable = {
    path.with_suffix("") for path in sources if path.suffix == ".pyx" and "_avx" not in path.name
}

faults = [f"lacks {path}" for path in sorted((wanted - files) | (portable - kernels))]
faults += [f"should not carry {path}" for path in sorted(files - wanted)]
if not any(path.name == "LICENSE" and "dist-info" in path.parts[0] for path in carried):
    faults.append("lacks the licence")
if faults:
    sys.exit("\n".join(f"The wheel {fault}" for fault in faults))

data = sorted({path.suffix for path in files} - {".py"})
print(f"The wheel has {len(kernels)} kernels, no C, and every file of these kinds:", *data)
