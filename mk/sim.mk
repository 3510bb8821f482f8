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
WASM_OBJECTS := $(call wasm_objects,fw/sim/web/bridge.c $(SIM_APP_SOURCES) $(LIB_SOURCES) \
	$(addprefix lib/host/codec/,route_builder.c false_points.c waypoint_kind.c) lib/host/os/vec.c)
SIM_EXPORTS := restart take_button take_pointer set_speed set_tint step picture counters credit \
	has_route route_is_on_map damage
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

.PHONY: sim web web-files serve
sim:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) $(SDL_PACKAGES)
	+@$(AGAIN) all $(WEB)/helsinki.obcm
	$(BIN)/obc-sim $(WEB)/helsinki.obcm examples/ride.gpx

web:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) $(WEB_PACKAGES)
	+@$(AGAIN) web-files
	@echo "The page is in $(WEB); make serve shows it."

web-files: $(PAGE) $(WEB)/obc.wasm $(WEB)/helsinki.obcm $(WEB)/ride.obcr

serve: web
	@$(PACKAGES) install python3:python3!
	@python3 -u -m http.server --bind 127.0.0.1 --directory $(WEB) $(PORT)

-include $(WASM_OBJECTS:.o=.d) $(WASM)/test/web/frames.d $(WASM)/test/device/plans.d
