# Every target sets up what it needs, in $(VENV). Only Python 3.11 or later is required.
PYTHON ?= python3
VENV ?= .venv
EXTRAS ?= dev
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/installed-$(EXTRAS)
COURSE = $(filter-out nbs/reports/%,$(wildcard nbs/*.ipynb nbs/*/*.ipynb))
export PATH := $(BIN):$(PATH)

.PHONY: demo test lint export notebooks docs reports test-install test-oldest pins

demo: $(READY)  ## build the reports from the simulated data, into essrepro-reports/
	$(BIN)/essrepro reproduce --dataset demo

test: $(READY)  ## run every notebook and test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

export: $(READY)  ## after editing a notebook: format it and rewrite essrepro/
	$(BIN)/ruff format
	$(BIN)/nbdev-clean
	$(BIN)/nbdev-export

notebooks: export  ## rerun the notebooks (or COURSE=one.ipynb) and store their outputs
	$(BIN)/essrepro score --dataset demo > /dev/null  # compile first, to keep that note out
	$(BIN)/jupyter execute --inplace $(COURSE)
	$(BIN)/nbdev-clean

docs: $(READY)  ## build the book and the API reference into _docs/; needs Quarto
	@command -v quarto > /dev/null || { echo "Install Quarto first: see docs/contributing.md"; exit 1; }
	$(BIN)/nbdev-docs

OTHERS = --dataset yeast-krogan $(addprefix --dataset $(SPECIES)/,human ecoli worm mouse)
reports:  ## rebuild the committed reports; SPECIES is the folder of the other species
	@test -d "$(SPECIES)/human" || { echo "Give SPECIES=folder: see docs/reports.md"; exit 1; }
	$(MAKE) EXTRAS=dev,peers $(VENV)/installed-dev,peers
	$(BIN)/essrepro reproduce imepp -o reports --dataset yeast-biogrid --dataset yeast-dip $(OTHERS)
	$(BIN)/essrepro reproduce ih benchmark -o reports --dataset yeast-dip --dataset yeast-biogrid \
		$(OTHERS) --set time_course=worm --set unbiased=human=$(SPECIES)/human-huri.tsv
	$(BIN)/essrepro reproduce speed -o reports --dataset yeast-dip --dataset yeast-biogrid \
		--dataset $(SPECIES)/human
	grep -m1 -o 'base64,[^"]*" width="[0-9]*" alt="Hits at every cut' reports/benchmark.html \
		| cut -d, -f2 | cut -d'"' -f1 | base64 -d > docs/yeast-dip.png

test-install: $(READY)  ## install outside the checkout, from FROM=wheel or FROM=git, and run it
	PYTHON=$(PYTHON) bash tests/install.sh $(or $(FROM),wheel)

test-oldest:  ## run the tests on the lower bounds of settings.ini
	$(PYTHON) -m venv .venv-oldest
	sed -n '/^requirements/,/^peer/s/>=/==/p' settings.ini > .venv-oldest/bounds.txt
	.venv-oldest/bin/pip install -q -c .venv-oldest/bounds.txt -e ".[dev]"
	.venv-oldest/bin/pytest -n auto --maxprocesses 4 --dist worksteal

pins:  ## move constraints.txt to the newest versions that settings.ini allows
	$(PYTHON) -m venv --clear .venv-newest
	.venv-newest/bin/pip install -q -e ".[dev,peers]"
	.venv-newest/bin/pip list --format freeze --exclude essrepro --exclude pip --exclude setuptools > constraints.txt

$(READY): settings.ini constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -c constraints.txt -e ".[$(EXTRAS)]"
	touch $@
