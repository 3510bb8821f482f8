# Formatting and static checks, of the tests too.

C_FILES := $(shell find lib fw obcm-build obc-render-cli obc-diff obc-board test -name '*.[ch]' | sort)
TIDY_STAMPS := $(patsubst %.c,build/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: lint tidy format
lint:
	@$(PACKAGES) install $(TEST_PACKAGES) $(BOARD_PACKAGES) $(GL_PACKAGES) $(LINT_PACKAGES)
	@clang-format --dry-run -Werror $(C_FILES)
	@shellcheck .ci/run mk/*.sh test/*.sh test/*/*.sh
	@flake8 --config test/bench/driver/setup.cfg test/bench/driver
	@mypy --config-file test/bench/driver/setup.cfg --no-error-summary test/bench/driver
	@sh test/includes.sh
	+@$(AGAIN) -k tidy

tidy: $(TIDY_STAMPS)

# The analyser stops exploring a function after so many steps. Its own limit takes three times as long.
TIDY_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=30000
TIDY_FLAGS = $(HOSTED) $(TEST_FLAGS) $(CAIRO_FLAGS) $(SDL_FLAGS)
build/tidy/$(CHIP)/%.ok: TIDY_FLAGS = -Ifw -ffreestanding --target=thumbv8m.main-none-eabihf
build/tidy/$(CHIP)/flpr/%.ok: TIDY_FLAGS = -Ifw -ffreestanding --target=riscv32

build/tidy/%.ok: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_BUDGET) $(LANGUAGE) $(TIDY_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

format:
	@clang-format -i $(C_FILES)
