# Everything here needs only Python 3.11+ and make. The first run of each sets up .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Without bytecode, every process that a test starts would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test lint wheel-check bench balance soak samples screens translations

play: .venv/.play
	@$(BIN)/dungeons $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --quiet --numprocesses auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Installs a built wheel with the pinned, the newest and the lowest versions, and tries each.
wheel-check: .venv/.dev
	$(BIN)/python -m scripts.wheel_check

# Measures speed and memory into docs/performance.md. ARGS names the parts to run.
bench: .venv/.dev
	$(BIN)/python -m scripts.bench $(ARGS)

# Measures win rates into docs/game-balance.md. ARGS names the parts to run.
balance: .venv/.dev
	$(BIN)/python -m scripts.balance $(ARGS)

# Looks for faults with long random runs; see docs/soak.md.
soak: .venv/.dev
	$(BIN)/python -m scripts.soak $(ARGS)

# Stores the campaigns that tests/formats lacks.
samples: .venv/.dev
	$(BIN)/python -m scripts.format_samples $(ARGS)

# Remakes screens.md, its pictures and the rulebook pages.
screens: .venv/.dev
	$(BIN)/python -m scripts.screens
	$(BIN)/python -m scripts.animation

# Updates and compiles the Russian catalogues.
translations: .venv/.dev
	$(BIN)/python -m scripts.translations

.venv/.play: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dungeons needs Python 3.11 or newer: try make PYTHON=python3.11")'
	@echo "Setting up .venv, once..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(PIP) --editable .
	@touch $@

.venv/.dev: .venv/.play
	@$(PIP) --editable '.[dev]'
	@touch $@
