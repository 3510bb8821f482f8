# The simulator: obc-sim, which is built if SDL is there, and the web page.

SIM_SOURCES := $(sort $(wildcard fw/sim/*.c))
DESKTOP_SOURCES := $(sort $(wildcard fw/sim/desktop/*.c))
SIM_APP_SOURCES := $(SIM_SOURCES) $(filter fw/app/% %/decimal.c %/ride_file.c,$(APP_SOURCES))

$(call objects,$(SIM_SOURCES)): PART_FLAGS = -Ifw
$(call objects,$(DESKTOP_SOURCES)): PART_FLAGS = $(HOSTED) -Ifw $(SDL_FLAGS)

$(BIN)/obc-sim: $(call objects,$(DESKTOP_SOURCES) $(SIM_APP_SOURCES)) $(ARCHIVES)
	$(call link,$(SDL_LIBS))

all: $(if $(SDL_LIBS),$(BIN)/obc-sim)

WEB := build/web
WASM := build/wasm
PORT ?= 8000

# The module uses only the memory and arithmetic functions of the C library, so it imports no WASI.
WASM_TARGET := --target=wasm32-wasi -isystem /usr/include/wasm32-wasi -D_DEFAULT_SOURCE -Ifw
WASM_LINK := clang $(WASM_TARGET) -nostdlib -L/usr/lib/wasm32-wasi -Wl,--no-entry,--stack-first,--strip-all
wasm_objects = $(patsubst %.c,$(WASM)/%.o,$(1))
COURSE_SOURCES := $(wildcard $(addprefix lib/host/routes/,*_read.c markup*.c course.c course_compile.c \
	course_finish.c cue_places.c cue_words.c waypoint_kind.c words.c))
WASM_OBJECTS := $(call wasm_objects,fw/sim/web/bridge.c $(SIM_APP_SOURCES) $(LIB_SOURCES) \
	$(COURSE_SOURCES) lib/host/os/vec.c)
SIM_EXPORTS := remove go_to file_in_use restart set_epoch take_button take_pointer take_click set_speed \
	go_astray set_tint step picture counters captions status credit damage ride_name ride_bytes ride_size
PAGE := $(patsubst fw/sim/web/%,$(WEB)/%,$(wildcard $(addprefix fw/sim/web/*.,html css js)))

$(WASM)/%.o: %.c
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)clang $(WASM_TARGET) $(LANGUAGE) $(WARNINGS) -O2 -mbulk-memory -MMD -MP -c $< -o $@

$(WEB)/obc.wasm: $(WASM_OBJECTS)
	$(call say,LD)
	@mkdir -p $(@D)
	$(Q)$(WASM_LINK) $(SIM_EXPORTS:%=-Wl,--export=sim_%) $^ -lc -o $@

$(PAGE): $(WEB)/%: fw/sim/web/%
	@mkdir -p $(@D)
	$(Q)cp $< $@

$(WEB)/helsinki.obcm: examples/helsinki.osm.pbf
$(WEB)/ride.obcr: examples/ride.gpx
$(WEB)/helsinki.obcm $(WEB)/ride.obcr: $(BIN)/obcm-build
	@mkdir -p $(@D)
	$(Q)$(BIN)/obcm-build -q $(filter examples/%,$^) -o $@

PLANNED := $(WEB)/to-the-market.obcr $(WEB)/to-the-garden.obcr
$(WEB)/to-the-market.obcr: STOPS = --from 60.1762,24.9500 --via 60.1700,24.9470 --to 60.1672,24.9520
$(WEB)/to-the-garden.obcr: STOPS = --from 60.1655,24.9390 --to 60.1755,24.9470
$(PLANNED): $(WEB)/helsinki.obcm $(BIN)/obc-route
	$(Q)$(BIN)/obc-route -q $< $(STOPS) -o $@ >/dev/null

.PHONY: sim web web-files serve
sim:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) $(SDL_PACKAGES)
	+@$(AGAIN) all $(PLANNED)
	$(BIN)/obc-sim $(WEB)/helsinki.obcm $(WEB)/to-the-market.obcr

web:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) $(WEB_PACKAGES)
	+@$(AGAIN) web-files
	@echo "The page is in $(WEB); make serve shows it."

web-files: $(PAGE) $(WEB)/obc.wasm $(WEB)/helsinki.obcm $(WEB)/ride.obcr $(PLANNED)

serve: web
	@$(PACKAGES) install python3:python3!
	@python3 -u -m http.server --bind 127.0.0.1 --directory $(WEB) $(PORT)

-include $(WASM_OBJECTS:.o=.d) $(WASM)/test/web/frames.d $(WASM)/test/device/plans.d
