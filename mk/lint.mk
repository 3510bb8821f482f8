# Formatting and static checks, of the tests too.

# A release's promises can never change, so a new rule must not apply to them.
C_FILES := $(shell find include lib examples fw obcm-build obc-render-cli obc-diff obc-route obc-board obc-opencpn test tools -name node_modules -prune \
	-o -path 'test/promise/[0-9]*' -prune -o -name '*.[ch]' -print -o -name '*.cpp' -print | sort)
TIDY_STAMPS := $(patsubst %,build/tidy/%.ok,$(basename $(filter %.c obc-opencpn/%.cpp test/opencpn/%.cpp,$(C_FILES))))

.PHONY: lint lint-web tidy format
lint:
	@$(PACKAGES) install $(TEST_PACKAGES) $(BOARD_PACKAGES) $(GL_PACKAGES) $(LINT_PACKAGES)
	@clang-format --dry-run -Werror $(C_FILES)
	@shellcheck .ci/run mk/*.sh mk/*.bash test/*.sh test/*/*.sh $(wildcard test/promise/next/*.sh) workflow/slurm/*.sh
	@flake8 --config test/bench/driver/setup.cfg --extend-exclude node_modules mk test
	@mypy --config-file test/bench/driver/setup.cfg --no-error-summary test/bench/driver test/hills.py
	@sh test/includes.sh
	+@$(AGAIN) -k lint-web tidy

TSC := $(NODE_MODULES)/.bin/tsc --checkJs --allowJs --strict --noEmit --target es2022 --module es2022
lint-web: $(NODE_MODULES)
	@$(NODE_MODULES)/.bin/eslint -c test/web/eslint.config.js fw/sim/web test/web
	@$(TSC) --lib es2022,dom,dom.iterable fw/sim/web/page.js
	@$(TSC) --lib es2022,webworker fw/sim/web/worker.js

tidy: $(TIDY_STAMPS)

# The analyser stops exploring a function after this many steps. With its default limit, linting
# takes three times as long.
TIDY_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=30000
TIDY_FLAGS = $(HOSTED) $(TEST_FLAGS) $(CAIRO_FLAGS) $(SDL_FLAGS)
# A test's paths are followed when it runs, so the analyser is spared them.
build/tidy/test/%.ok: TIDY_OPTIONS = --checks='-clang-analyzer-*'
build/tidy/$(CHIP)/%.ok: TIDY_FLAGS = -Ifw -ffreestanding --target=thumbv8m.main-none-eabihf
build/tidy/$(CHIP)/flpr/%.ok: TIDY_FLAGS = -Ifw -ffreestanding --target=riscv32
build/tidy/fw/sim/web/%.ok: TIDY_FLAGS = $(WASM_TARGET)
build/tidy/test/web/frames.ok: TIDY_FLAGS = $(WASM_TARGET) -Itest

build/tidy/%.ok: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $(TIDY_OPTIONS) $< -- $(TIDY_BUDGET) $(LANGUAGE) $(TIDY_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

# wxWidgets' headers take long to read, so the plugin is not also run through the analyser.
build/tidy/%.ok: %.cpp $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet --checks='-clang-analyzer-*' $< -- $(PLUGIN_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

format:
	@clang-format -i $(C_FILES)
