# `make` lists the targets. Each one sets up what it needs, in .venv/ and build/.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip --quiet --disable-pip-version-check
KERNELS := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi' -o -name '*.h')
SCRIPTS := .ci/run tools/common.sh tools/debian-install $(wildcard tools/check-*) \
    $(addprefix android/,build-apk check-size fetch-tools start-on-device checks/stand_ins/clang checks/stand_ins/java)

ENGINE := .venv/.kernels .venv/.bytecode
APP := $(ENGINE) .venv/.extra-app
DEV := $(APP) .venv/.extra-print .venv/.extra-cluster .venv/.extra-xlsx .venv/.extra-parquet .venv/.extra-gym .venv/.extra-dev
BUILDOZER := build/android/venv/.ready

.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help run play test lint format bench build apk aab art boards catalogues pictures clean
.PHONY: system check check-quick sanitize
.PHONY: check-bounds check-clang check-nehalem check-arm64 check-arm32 check-pins check-lowest
.PHONY: check-android check-android-quick check-installs check-workflows

help:
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-20s %s\n", $$1, $$2 }' Makefile

run: $(ENGINE) ## Write a million 9x9 boards to out/nines.npz, and show one
	@mkdir -p out
	$(BIN)/netcore generate 9x9 --count 1000000 --output out/nines.npz
	$(BIN)/netcore show out/nines.npz

play: $(APP) ## Open the game
	$(BIN)/netapp $(ARGS)

test: $(DEV) system ## Run the tests; ARGS go to pytest
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(DEV) ## Run the linters, the type checker and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(filter-out %.h,$(KERNELS))
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(DEV) ## Format the Python code
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: $(DEV) system ## Run the benchmarks; ARGS go to pytest
	$(BIN)/pytest benchmarks $(ARGS)

build: .venv/.extra-dev ## Build an sdist and a wheel in dist/
	rm -rf dist
	$(BIN)/python -m build

apk: ## Build a debug APK in dist/android/ (needs the Android SDK)
	@android/build-apk --check-sdk
	@$(MAKE) --no-print-directory $(BUILDOZER)
	android/build-apk debug

aab: ## Build a signed bundle, and a signed APK for each CPU, in dist/android/ (needs the SDK and your key)
	@android/build-apk --check-sdk
	@$(MAKE) --no-print-directory $(BUILDOZER)
	android/build-apk release

art: .venv/.extra-print ## Draw the icons and the splash again
	$(BIN)/python android/draw_art.py

# There is no default, because a new build changes boards that players have stars for.
boards: BOARDS = src/netapp/net/modes/boards/$(or $(RECIPE),$(error Name one, as in RECIPE=journey))
boards: $(ENGINE) ## Build the game's boards again; RECIPE is journey, small, large or months
	$(BIN)/netcore build $(BOARDS).toml --columns section,level,par,id --output $(BOARDS).tsv

catalogues: .venv/.extra-dev ## Bring the translations up to date with the source
	$(BIN)/python tools/catalogues.py

pictures: $(DEV) system ## Take the screenshots for the manual and the store's listing again
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.listing
	$(BIN)/python -m tools.draw_boards

clean: ## Remove all that was built, and .venv
	rm -rf .venv build dist out src/*.egg-info
	find src -name '*.so' -delete

# Checks beyond the tests. docs/development.md says what each one shows.

check-quick: check-bounds check-android-quick check-workflows ## The checks that CI runs

check: check-bounds check-workflows check-android check-installs check-clang check-nehalem check-arm64 check-arm32 check-pins check-lowest sanitize ## Every check

check-bounds: $(DEV) system ## The engine's tests, with bounds checks and without vector types
	tools/check-build bounds $(ARGS)

sanitize: $(DEV) system ## The engine's tests under AddressSanitizer and UBSan
	tools/check-build sanitize $(ARGS)

check-clang: $(DEV) system ## The engine's tests, built by clang with warnings as errors
	tools/check-build clang $(ARGS)

check-nehalem: $(DEV) ## The wheel on an emulated CPU without AVX
	tools/check-nehalem $(ARGS)

check-arm64: $(DEV) system ## The engine's tests on emulated 64-bit ARM
	tools/check-arm arm64 $(ARGS)

check-arm32: $(DEV) system ## The engine's tests on emulated 32-bit ARM
	tools/check-arm arm32 $(ARGS)

check-pins: $(DEV) system $(BUILDOZER) ## All tests on Android's versions of Python, numpy and Kivy
	tools/check-versions android $(ARGS)

check-lowest: $(DEV) system ## All tests on the lowest versions that pyproject.toml allows
	tools/check-versions lowest $(ARGS)

check-android: $(DEV) system $(BUILDOZER) ## The Android build on a stand-in SDK, and the game played from it
	$(BIN)/pytest --quiet tests/netapp/platform
	tools/check-android $(ARGS)

check-android-quick: $(DEV) $(BUILDOZER) ## The same build without the kernels, and the Java calls
	tools/check-android --quick $(ARGS)

check-installs: $(DEV) system ## Install from the sdist, the wheel and a git URL, then generate and play
	tools/check-installs

check-workflows: ## actionlint on the workflows, shellcheck on the scripts
	tools/check-workflows $(SCRIPTS)

# What the targets need.

system: .venv/.extra-dev
	@$(BIN)/python -m tests.system

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv

.venv/.extra-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python tools/requirements.py $* | $(PIP) install --requirement /dev/stdin
	@touch $@

# Installing compiles every kernel. After that, only those whose sources changed are compiled.
.venv/.installed: pyproject.toml setup.py .venv/.extra-build
	@echo "Compiling the kernels, which takes about a minute..."
	$(PIP) install --no-build-isolation --editable .
	@touch $@ .venv/.kernels

.venv/.kernels: $(KERNELS) | .venv/.installed
	@if [ -n "$$(find $(KERNELS) -newer $@)" ] || [ ! -e $@ ]; then \
	    $(BIN)/python setup.py --quiet build_ext --inplace && touch $@; fi

# Where PYTHONDONTWRITEBYTECODE is set, every start would otherwise compile the sources.
.venv/.bytecode: $(shell find src -name '*.py') | .venv/pyvenv.cfg
	@$(BIN)/python -m compileall -q src && touch $@

$(BUILDOZER): android/fetch-tools android/requirements.txt android/constraints.txt android/p4a.patch | .venv/pyvenv.cfg
	android/fetch-tools
	@touch $@
