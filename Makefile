PYTHON ?= python3
# Another Python gets an environment of its own, such as .venv-python3.13.
VENV ?= .venv$(if $(filter-out python3,$(PYTHON)),-$(notdir $(PYTHON)))
BIN := $(VENV)/bin
# Python compiles a module at its first import, and the tests' many processes must share the result.
unexport PYTHONDONTWRITEBYTECODE
# More than the cores, since the tests of sound and of the pages spend much of their time waiting.
WORKERS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 2)
PLAY_PACKAGES := python3 python3-venv espeak-ng libasound2
# On a PC, evdev comes ready built.
BUILD_PACKAGES := $(if $(filter x86_64,$(shell uname -m)),,gcc libc6-dev python3-dev)
TEST_PACKAGES := liblouis-bin poppler-utils pulseaudio pulseaudio-utils \
	shellcheck systemd tmux openscad chromium chromium-driver zbar-tools curl fdisk xz-utils \
	$(if $(shell command -v npm),,npm)
IMAGE_PACKAGES := curl e2fsprogs fdisk mtools xz-utils \
	$(if $(filter aarch64,$(shell uname -m)),,qemu-user-static)

.PHONY: play image release image-packages test base-packages test-packages clean-installs lint \
	gallery soak bench bench-clarity bench-family boot-test lock

play: ## Play in this terminal
	@sh .ci/system-packages $(PLAY_PACKAGES) || echo "Playing without them."
	@$(MAKE) --silent $(VENV)/play
	@$(BIN)/pidice play $(ARGS)

image: image-packages $(VENV)/dev ## The memory card's image, in dist/; docs/image.md
	@PATH="$(abspath $(BIN)):$$PATH" bash image/make.sh "$(BASE)"

release: image-packages $(VENV)/dev ## The image and all that is published with it; docs/image.md
	@PATH="$(abspath $(BIN)):$$PATH" bash image/release.sh "$(TAG)" "$(REPOSITORY)" "$(BASE)"

image-packages:
	@sh .ci/system-packages $(PLAY_PACKAGES) $(BUILD_PACKAGES) $(IMAGE_PACKAGES)

test: test-packages $(VENV)/dev ## Run every test
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal $(ARGS)

base-packages:
	@sh .ci/system-packages git $(PLAY_PACKAGES) $(BUILD_PACKAGES)

test-packages: base-packages # only one apt can run at a time
	@sh .ci/system-packages $(TEST_PACKAGES)

clean-installs: base-packages ## Install as a user would, and play a game
	sh .ci/clean-installs $(PYTHON)

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: test-packages $(VENV)/dev ## Redraw every picture in docs/pictures
	$(BIN)/python -m tests.gallery

soak: $(VENV)/dev ## 10,000 rolls with faults injected, and 100,000 gestures with a listener; docs/figures.md
	$(BIN)/python -m tests.box.soak
	$(BIN)/python -m tests.support.listened_evening 100000

bench: ## Speed and memory, beside two peers; docs/figures.md
	@sh .ci/system-packages $(PLAY_PACKAGES) pulseaudio pulseaudio-utils alsa-utils
	@$(MAKE) --silent $(VENV)/dev
	@$(BIN)/python -m compileall -q pidice tests $(VENV)/lib # as in an installed program
	$(BIN)/python -m tests.bench.speed $(ARGS)

bench-clarity: .venv-bench/ready ## How well a speech recogniser hears the squares; docs/figures.md
	@sh .ci/system-packages $(PLAY_PACKAGES) >&2
	.venv-bench/bin/python -m tests.bench.clarity $(ARGS)

bench-family: .venv-bench/ready ## The same, for a voice recorded on the Voice page
	@sh .ci/system-packages $(PLAY_PACKAGES) chromium chromium-driver
	.venv-bench/bin/python -m tests.bench.family $(ARGS)

boot-test: $(VENV)/dev ## Install and boot the box in QEMU; docs/image.md
	$(BIN)/python -m tests.boot $(ARGS)

lock: ## Pin the dependencies anew; needs uv
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.lock
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra natural --group dev -c requirements.lock -o tests/requirements.lock

$(VENV)/play: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -r requirements.lock -e .
	touch $@

$(VENV)/dev: pyproject.toml requirements.lock tests/requirements.lock | base-packages
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q --no-compile -r tests/requirements.lock -e .
	touch $@ $(VENV)/play

.venv-bench/ready: tests/bench/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install -q -r tests/bench/requirements.txt -e ".[natural]"
	touch $@
