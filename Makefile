PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
RULES := $(sort $(shell find sim -name '*.py'))

.PHONY: run test lint frames bench portability samples install clean

run: install
	$(BIN)/a22

test: install
	$(BIN)/pytest -n auto

lint: .venv/dependencies
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

frames: install
	$(BIN)/python -P -m tests.viewer.reference.frames

bench: install
	$(BIN)/python -P -m tools.bench

portability: install
	bash tools/portability/install.sh
	$(BIN)/python -P -m tools.portability
	$(BIN)/python -m tools.portability.reach

# The sample of first-strike stays, since its cut names the times and things of that one flight.
samples: install
	$(BIN)/a22 record night-raid --seed 1 -o recordings/samples/night-raid.a22 --force
	$(BIN)/a22 record last-light --seed 2 -o recordings/samples/last-light.a22 --force
	$(BIN)/a22 record battle --seed 1 --seconds 120 -o recordings/samples/battle.a22 --force

install: .venv/rules

clean:
	rm -rf .venv

.venv/dependencies: pyproject.toml requirements-dev.txt constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' > .venv/requirements.txt
	$(PIP) install -c constraints.txt -r .venv/requirements.txt -r requirements-dev.txt
	$(BIN)/python -c 'import pathlib, sysconfig; pathlib.Path(sysconfig.get_path("purelib"), "checkout.pth").write_text(str(pathlib.Path.cwd()))'
	touch $@

# Only the rules and the brushes are installed. They come first on the path; checkout.pth supplies
# the rest, so a change anywhere else needs no new install.
.venv/rules: .venv/dependencies setup.py inline.h streamline.py $(RULES) $(wildcard viewer/gfx/brushes/*)
	@echo "Compiling the rules; this takes a minute or two."
	A22_RULES_ONLY=1 $(PIP) install --no-deps --no-build-isolation --force-reinstall .
	touch $@
