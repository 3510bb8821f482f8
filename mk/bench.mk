# The benchmark. docs/performance.md gives its method and options.

BENCH_PACKAGES := $(BUILD_PACKAGES) $(FONT_PACKAGES) $(GL_PACKAGES) tilemaker:tilemaker! mkgmap:mkgmap! \
	osmium-tool:osmium! python3-mapnik:. libcairo2-dev:cairo routino:planetsplitter! time:/usr/bin/time! \
	$(OPENCPN_TEST_PACKAGES) gdal-bin:ogr2ogr!
CAIRO_FLAGS := $(call module_flags,cairo)

# Debian's Mapnik bindings are for its own interpreter, which may not be the first on the path.
PYTHON ?= /usr/bin/python3

$(call objects,test/bench/cairo.c): PART_FLAGS = $(HOSTED) $(CAIRO_FLAGS)

$(BUILD)/bench-cairo: $(call objects,test/bench/cairo.c) $(ARCHIVES)
	$(call link,$(call module_libs,cairo))

$(BUILD)/bench-route $(BUILD)/bench-plan: $(BUILD)/bench-%: $(BUILD)/test/bench/%.o $(ARCHIVES)
	$(link)

# If the board model does not build, its rows in the table fail. They never come from an older build.
.PHONY: bench
bench:
	@$(PACKAGES) install $(BENCH_PACKAGES)
	+@$(AGAIN) all $(BUILD)/bench-cairo $(BUILD)/bench-route $(BUILD)/bench-plan
	+@$(if $(filter chip chip-plans planning small,$(or $(ONLY),chip)),$(AGAIN) board || rm -f $(BIN)/obc-board)
	+@$(if $(filter opencpn,$(or $(ONLY),opencpn)),$(AGAIN) $(PLUGIN) $(BUILD)/libdriver_pi.so)
	+@$(if $(filter small,$(or $(ONLY),small)),$(AGAIN) SMALL=1 GL=no board)
	@PYTHONPATH=test/opencpn $(PYTHON) -B test/bench/driver/main.py --programs $(BIN) --helpers $(BUILD) --output build/bench \
		$(if $(RUNS),--runs $(RUNS)) $(if $(TILES),--tiles $(TILES)) \
		$(if $(JUNCTIONS),--junctions $(JUNCTIONS)) $(ONLY)
