PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, since the tests of sound and of the pages spend much of their time waiting.
WORKERS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
PLAY_PACKAGES := python3 python3-venv espeak-ng libasound2
TEST_PACKAGES := git liblouis-bin poppler-utils pulseaudio pulseaudio-utils \
	shellcheck systemd tmux openscad chromium chromium-driver zbar-tools fdisk xz-utils \
	$(if $(shell command -v npm),,npm)
IMAGE_PACKAGES := curl e2fsprogs fdisk mtools xz-utils \
	$(if $(filter aarch64,$(shell uname -m)),,qemu-user-static)

.PHONY: play image image-packages test test-packages lint gallery soak bench bench-clarity bench-family \
	boot-test lock

play: ## Play in this terminal
	@sh .ci/system-packages $(PLAY_PACKAGES) || echo "Playing without them."
	@$(MAKE) --silent .venv/play
	@$(BIN)/pidice play $(ARGS)

image: image-packages .venv/dev ## The memory card's image, in dist/; docs/image.md
	@PATH="$(CURDIR)/$(BIN):$$PATH" bash image/make.sh "$(BASE)"

image-packages:
	@sh .ci/system-packages $(PLAY_PACKAGES) $(IMAGE_PACKAGES)

test: ## Run every test
	@sh .ci/system-packages $(PLAY_PACKAGES)
	@$(MAKE) --silent --jobs=2 test-packages .venv/dev
	@$(BIN)/python -m compileall -q pidice tests # once, not in each process that a test starts
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal $(ARGS)

test-packages:
	@sh .ci/system-packages $(TEST_PACKAGES)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gallery: test-packages .venv/dev ## Redraw every picture in docs/pictures
	$(BIN)/python -m tests.gallery

soak: .venv/dev ## 10,000 rolls with faults injected, and 100,000 gestures with a listener; docs/figures.md
	$(BIN)/python -m tests.box.soak
	$(BIN)/python -m tests.support.listened_evening 100000

bench: ## Speed and memory, beside two peers; docs/figures.md
	@sh .ci/system-packages $(PLAY_PACKAGES) pulseaudio pulseaudio-utils alsa-utils
	@$(MAKE) --silent .venv/dev
	@$(BIN)/python -m compileall -q pidice tests # as in an installed program
	$(BIN)/python -m tests.bench.speed $(ARGS)

bench-clarity: .venv-bench/ready ## How well a speech recogniser hears the squares; docs/figures.md
	@sh .ci/system-packages $(PLAY_PACKAGES)
	.venv-bench/bin/python -m tests.bench.clarity $(ARGS)

bench-family: .venv-bench/ready ## The same, for a voice recorded on the Voice page
	@sh .ci/system-packages $(PLAY_PACKAGES) chromium chromium-driver
	.venv-bench/bin/python -m tests.bench.family $(ARGS)

boot-test: .venv/dev ## Install and boot the box in QEMU; docs/image.md
	$(BIN)/python -m tests.boot $(ARGS)

lock: ## Pin the dependencies anew; needs uv
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.lock
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra natural --group dev -c requirements.lock -o tests/requirements.lock

.venv/play: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.lock -e .
	touch $@

.venv/dev: .venv/play tests/requirements.lock
	$(BIN)/pip install -q -r tests/requirements.lock
	touch $@

.venv-bench/ready: tests/bench/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install -q -r tests/bench/requirements.txt -e ".[natural]"
	touch $@
