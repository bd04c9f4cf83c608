# What the checks share. Sourcing it moves to the top of the repository.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
top=$PWD
python=$top/.venv/bin/python
export PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONDONTWRITEBYTECODE # under an emulator, compiling is most of a start

engine_tests=(--ignore tests/netapp --quiet -p no:cacheprovider)
in_parallel=(--numprocesses auto --maxprocesses 4 --dist loadfile)
# These need Dask, Arrow, pandas, a browser or a PDF renderer, which are not installed for other CPUs,
# or they time a process. They run no kernel of their own.
emulated=(--timeout 3000 --ignore tests/netcore/packs/test_cluster.py --ignore tests/netcore/render/test_book.py
    --ignore tests/netcore/io/test_exports.py --ignore tests/netcore/packs/test_answers.py
    --deselect tests/netcore/test_docs.py::test_the_guides_data_set
    --deselect "tests/netcore/cli/test_commands.py::test_show_draws_the_first_of_a_pack_and_prints_every_prompt[a.parquet]"
    --ignore tests/netcore/packs/test_notebooks.py --ignore tests/netcore/packs/test_recipe.py
    --ignore tests/netcore/render/test_page.py --ignore tests/netcore/bench)

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# need PROGRAM PACKAGE...: has Debian's packages installed if the program is missing.
need() {
    command -v "$1" >/dev/null || tools/debian-install "${@:2}"
}

# conda_create PREFIX PACKAGE...: for what neither Debian nor PyPI has.
conda_create() {
    local conda
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "this needs micromamba, mamba or conda, to install ${*:2} from conda-forge"
    "$conda" create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# build_into FOLDER: builds the packages into FOLDER/lib, with the CC, CFLAGS and NETCORE_*
# switches of the caller. The kernels in src/ stay as they are.
build_into() {
    rm -rf "${1:?}/lib" "$1/temp"
    "$python" setup.py --quiet build --build-lib "$1/lib" --build-temp "$1/temp"
}

# use_build FOLDER: from here on, Python imports that build and keeps its tables apart.
use_build() {
    export PYTHONPATH=$top/$1/lib NETCORE_CACHE=$top/$1/tables
    rm -rf "$NETCORE_CACHE"
    [[ $("$python" -c 'import netcore; print(netcore.__file__)') == "$PYTHONPATH"/* ]] ||
        fail "netcore was not imported from $PYTHONPATH"
}

# emulated_python FOLDER PYTHON EMULATOR...: writes FOLDER/bin/python, which runs PYTHON under the
# emulator. It is also what that Python takes for sys.executable, so subprocesses are emulated too.
emulated_python() {
    local launcher=$top/$1/bin/python
    mkdir -p "$1/bin"
    rm -f "$launcher"
    printf '#!/usr/bin/env bash\nexec %s "$@"\n' \
        "$(printf '%q ' "${@:3}" -0 "$launcher" "$2")" >"$launcher"
    chmod +x "$launcher"
}

# android_pin RECIPE: the version of it that python-for-android builds.
android_pin() {
    sed -nE "s/^    version = ['\"]v?([0-9.]+)['\"]/\1/p" \
        "$top/build/android/p4a/pythonforandroid/recipes/$1/__init__.py"
}

# android_packages PREFIX: the APK's Python and Kivy for this machine, and its series of numpy.
# That exact numpy has no build for that Python.
android_packages() {
    conda_create "$1" pip "python=$(android_pin python3)" "kivy=$(android_pin kivy)"
    # That Kivy brings a layer over SDL3 in the place of SDL2. The APK has the real one.
    conda_create "$1/sdl2" "sdl2<2.32.50"
    ln -sf "$1/sdl2/lib/libSDL2-2.0.so.0" "$1/lib/"
    "$1/bin/python" -m pip install --quiet --root-user-action ignore --no-compile \
        --only-binary numpy "numpy~=$(android_pin numpy)"
}
