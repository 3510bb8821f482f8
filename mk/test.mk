# The tests. Those that need real extracts find them in OBC_DATA.

SUPPORT_SOURCES := $(sort $(wildcard test/support/*.c))
TEST_SOURCES := $(sort $(wildcard test/unit/*.c test/cli/*.c))
BOARD_TEST_SOURCES := $(sort $(wildcard test/board/*.c))
TEST_FLAGS := -Itest -Iobcm-build -Ifw -Iobc-board -Iobc-render-cli $(call module_flags,check libxxhash)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

$(call objects,$(SUPPORT_SOURCES) $(TEST_SOURCES) $(BOARD_TEST_SOURCES)): \
	PART_FLAGS = $(HOSTED) $(TEST_FLAGS)

SUPPORT_OBJECTS := $(call objects,$(SUPPORT_SOURCES)) $(filter-out %/main.o,$(BUILDER_OBJECTS))

$(BUILD)/obc-test: $(call objects,$(TEST_SOURCES) $(APP_SOURCES) fw/sim/cyclist.c obc-board/model/sd_card.c) \
		$(SUPPORT_OBJECTS) $(ARCHIVES)
	$(call link,$(BUILDER_LIBS) $(call module_libs,check libxxhash))

$(BUILD)/obc-test-board: $(call objects,$(BOARD_TEST_SOURCES) $(MODEL_SOURCES) obc-board/link.c \
		$(APP_SOURCES) fw/sim/cyclist.c test/unit/device.c test/unit/slot.c) \
		$(SUPPORT_OBJECTS) $(ARCHIVES)
	$(call link,$(BUILDER_LIBS) $(call module_libs,check $(BOARD_MODULES)))

.PHONY: test test-data run-tests test-board sanitized-tests sanitize same-pixels test-small golden
test:
	@$(PACKAGES) install $(TEST_PACKAGES)
	+@$(AGAIN) run-tests ONLY=$(or $(ONLY),--without-data)

test-data:
	@$(PACKAGES) install $(TEST_PACKAGES)
	+@$(AGAIN) run-tests ONLY=--with-data

# The library's font is committed, so that the library builds from its sources alone.
FONT_DATA = $(BUILD)/font-data /usr/share/fonts/truetype/noto/NotoSans-Bold.ttf
$(BUILD)/tools/%.o: PART_FLAGS = $(HOSTED) -Iobcm-build
$(BUILD)/font-data: $(call objects,tools/font_data.c obcm-build/label/fonts.c obcm-build/label/glyphs.c) \
		$(ARCHIVES)
	$(call link,$(BUILDER_LIBS))

.PHONY: font check-font
font: $(BUILD)/font-data
	$(FONT_DATA) >$(BUILD)/font_data.c && mv $(BUILD)/font_data.c lib/raster/font_data.c

check-font: $(BUILD)/font-data
	@$(FONT_DATA) | cmp -s - lib/raster/font_data.c || \
		{ echo 'lib/raster/font_data.c is not what make font writes' >&2; exit 1; }

run-tests: all $(BUILD)/obc-test check-font
	@$(BUILD)/obc-test $(BIN) $(ONLY)

test-board:
	@$(PACKAGES) install $(TEST_PACKAGES) $(BOARD_PACKAGES)
	+@$(AGAIN) all firmware $(BIN)/obc-board $(BUILD)/obc-test-board
	@$(BUILD)/obc-test-board $(BIN) $(ONLY)

SANITIZED := GL=no CC=clang BUILD=build/sanitize BIN=build/sanitize/bin \
	CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)'
sanitized-tests:
	@$(PACKAGES) install $(TEST_PACKAGES) $(CLANG_PACKAGES)
	+@$(AGAIN) $(SANITIZED) all build/sanitize/obc-test build/sanitize/font-data

# Without its slice allocator, GLib's memory is visible to the leak checker.
sanitize: sanitized-tests
	+@G_SLICE=always-malloc $(AGAIN) $(SANITIZED) run-tests

# The usual build stands for GCC at -O2. The two variants of Clang leave out the code for AVX2.
same-pixels:
	@$(PACKAGES) install $(SAMPLE_PACKAGES) $(CLANG_PACKAGES)
	+@$(AGAIN) golden
	+@for variant in gcc-O0 clang-O0 clang-O2; do \
		case $$variant in clang-*) plain=-DOBC_NO_AVX2;; *) plain=;; esac; \
		$(AGAIN) -s all V=1 GL=no CC=$${variant%-*} CFLAGS=-$${variant#*-} BUILD=build/$$variant \
			BIN=build/$$variant/bin CPPFLAGS=$$plain && \
		printf '%s: ' $$variant && sh test/golden.sh build/$$variant/bin build/$$variant || exit 1; \
	done

test-small:
	@$(PACKAGES) install $(SAMPLE_PACKAGES)
	+@$(AGAIN) all
	+@$(AGAIN) SMALL=1 GL=no build/small/bin/obc-render
	@sh test/small.sh $(BIN) build/small

# Leaves the pictures in build/golden/frames, to be looked at before any new hash is accepted.
golden: all
	@sh test/golden.sh $(BIN) build/golden

GL_TEST_SOURCES := $(filter-out %/threads.c,$(sort $(wildcard test/gpu/*.c)))
$(call objects,$(GL_TEST_SOURCES)): PART_FLAGS = $(HOSTED) $(TEST_FLAGS)

$(BUILD)/obc-test-gl: $(call objects,$(GL_TEST_SOURCES)) $(HEADLESS_OBJECTS) $(SUPPORT_OBJECTS) \
		$(GPU_ARCHIVES)
	$(call link,$(BUILDER_LIBS) $(GL_LIBS) $(call module_libs,check))

$(BUILD)/obc-test-threads: $(call objects,test/gpu/threads.c) $(GPU_ARCHIVES)
	$(call link,$(GL_LIBS))

# Only what the worker runs is built with the sanitizers. ThreadSanitizer cannot start under some
# kernels' address randomisation, which setarch turns off where it may.
.PHONY: test-gl
test-gl:
	@$(PACKAGES) install $(TEST_PACKAGES) $(GL_TEST_PACKAGES)
	+@$(AGAIN) all $(BUILD)/obc-test-gl
	@$(BUILD)/obc-test-gl $(BIN) $(ONLY)
	@$(BIN)/obcm-build -q examples/helsinki.osm.pbf -o $(BUILD)/sample.obcm
	+@for kind in $(if $(ONLY),,thread address); do \
		$(AGAIN) -s V=1 BUILD=build/$$kind CFLAGS="-O1 -g -fsanitize=$$kind" build/$$kind/obc-test-threads && \
		fixed=$$(setarch -R true 2>/dev/null && echo setarch -R || true) && printf '%s: ' $$kind && \
		G_SLICE=always-malloc $$fixed build/$$kind/obc-test-threads $(BUILD)/sample.obcm || exit 1; \
	done

NODE_MODULES := test/web/node_modules
$(NODE_MODULES): test/web/package-lock.json
	cd test/web && npm ci --silent --no-audit --no-fund
	@touch $@

$(call objects,test/web/jobs.c): PART_FLAGS = $(HOSTED) -Itest
$(WASM)/jobs: $(call objects,test/web/jobs.c) $(ARCHIVES)
	$(link)

$(WASM)/test/%.o: WASM_TARGET += -Itest
$(WASM)/frames.wasm: $(call wasm_objects,test/web/frames.c test/device/plans.c $(LIB_SOURCES))
	$(Q)$(WASM_LINK) -Wl,--export=malloc $^ -lc -o $@

# Leaves screenshots in build/wasm.
.PHONY: test-sim test-install
test-sim:
	@$(PACKAGES) install $(SAMPLE_PACKAGES) $(SIM_TEST_PACKAGES)
	+@$(AGAIN) golden web-files $(WASM)/jobs $(WASM)/frames.wasm $(M33)/frames $(NODE_MODULES)
	@PATH="$(abspath $(BIN)):$$PATH" xvfb-run -a -s '-screen 0 900x700x24' \
		node --test --test-reporter=spec test/web/*.test.js

test-install:
	@$(PACKAGES) install $(FONT_PACKAGES) $(INSTALL_TEST_PACKAGES)
	+@$(AGAIN) deb dist
	@bash test/install/install.sh $(VERSION)
	@sh test/install/embed.sh build/embed
	@$(PYTHON) test/install/schemas.py $(BIN)
