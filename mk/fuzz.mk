# make fuzz        libFuzzer on every parser, for MINUTES each; ONLY=target picks some
# make test-fuzz   replays the seeds and findings, with some seeded mutations

FUZZ := build/fuzz
FUZZ_TARGETS := $(or $(ONLY),cameras chart console courses elevation fat fit gpx map nmea pbf profiles route style \
	upstream xml)
FUZZ_SOURCES := $(filter-out %/no_checksum.c,$(sort $(wildcard test/fuzz/*.c)))
NO_CHECKSUM := $(call objects,test/fuzz/no_checksum.c)
WRAP_CHECKSUM := -Wl,--wrap=obc_checksum,--wrap=obc_fit_crc
MINUTES ?= 10

$(call objects,$(FUZZ_SOURCES)): PART_FLAGS = $(HOSTED) $(TEST_FLAGS)

$(BUILD)/obc-fuzz: $(call objects,$(FUZZ_SOURCES) $(APP_SOURCES) fw/sim/file_card.c) $(NO_CHECKSUM) \
		$(filter-out %/main.o,$(BUILDER_OBJECTS)) $(ARCHIVES)
	$(call link,$(BUILDER_LIBS) $(WRAP_CHECKSUM) -fsanitize=fuzzer)

$(BUILD)/seed-builder: $(BUILDER_OBJECTS) $(NO_CHECKSUM) $(ARCHIVES)
	$(call link,$(BUILDER_LIBS) $(WRAP_CHECKSUM))

.PHONY: fuzzer fuzz test-fuzz
fuzzer:
	@$(PACKAGES) install $(TEST_PACKAGES) $(CLANG_PACKAGES)
	+@$(AGAIN) CC=clang GL=no BUILD=$(FUZZ) CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' \
		$(FUZZ)/obc-fuzz $(FUZZ)/seed-builder
	@G_SLICE=always-malloc bash test/fuzz/seeds.sh $(FUZZ)/seed-builder $(FUZZ)

fuzz: FUZZ_OPTIONS = -max_total_time=$$((60 * $(MINUTES)))
test-fuzz: FUZZ_OPTIONS = -seed=1 -runs=500
fuzz test-fuzz: fuzzer
	@echo $(FUZZ_TARGETS) | xargs -n1 | xargs -P$(JOBS) -I@ sh test/fuzz/run.sh $(FUZZ) @ $(FUZZ_OPTIONS)
