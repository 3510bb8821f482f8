# The library and the programs, for this machine.

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wundef $(if $(WERROR),-Werror)

# Contraction is off, because a fused multiply-add rounds differently, and so compilers would
# disagree on pixels.
LANGUAGE := -std=c11 -ffp-contract=off -Iinclude -Ilib $(if $(SMALL),-DOBC_SMALL)
FREESTANDING := -ffreestanding -fno-stack-protector -Wdouble-promotion

# The libraries can then be linked into a plugin, and the programs are no slower.
SHAREABLE := -fPIC -fno-semantic-interposition

# Many Intel cores decode a jump slowly if it crosses a 32-byte boundary, so the assembler is asked
# to avoid that. It costs other processors a percent or two.
comma := ,
ALIGNED_JUMPS := $(shell echo | $(CC) -Werror -Wa$(comma)-mbranches-within-32B-boundaries -xassembler -c - \
	-o /dev/null 2>/dev/null && echo -Wa$(comma)-mbranches-within-32B-boundaries)

# GCC joins neighbouring fields into one wide load, which stalls if they were only just stored.
NARROW_LOADS := -fno-tree-slp-vectorize

COMMON_MODULES := glib-2.0 libcjson libpng libisal zlib expat libzip
BUILDER_MODULES := geos shapelib proj liblz4 harfbuzz fribidi fontconfig
GL_MODULES := egl opengl glu
module_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1) 2>/dev/null))
module_libs = $(shell pkg-config --libs $(1) 2>/dev/null)
HOSTED := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread $(if $(findstring -fsanitize,$(CFLAGS)),-DIS_SANITIZED) \
	$(call module_flags,$(COMMON_MODULES) $(BUILDER_MODULES))
HOST_LIBS := -Wl,--as-needed $(call module_libs,$(COMMON_MODULES)) -lbz2 -lm -pthread
BUILDER_LIBS := $(call module_libs,$(BUILDER_MODULES))
SDL_FLAGS := $(call module_flags,sdl2)
SDL_LIBS := $(if $(filter no,$(SDL)),,$(call module_libs,sdl2))

LIB_SOURCES := $(sort $(wildcard $(foreach part,base raster scene obcm render display plan find,lib/$(part)/*.c)))
HOST_SOURCES := $(filter-out %/heap.c,$(sort $(wildcard lib/host/*/*.c lib/upstream/*.c lib/chart/*.c)))
BUILDER_SOURCES := $(sort $(wildcard obcm-build/*.c obcm-build/*/*.c))
RENDER_SOURCES := $(sort $(wildcard obc-render-cli/*.c obc-render-cli/tiles/*.c))
RENDER_LIBS := $(call module_libs,sqlite3)
GL ?= $(if $(shell pkg-config --exists $(GL_MODULES) 2>/dev/null && echo yes),yes,no)
DIFF_SOURCES := $(sort $(wildcard obc-diff/*.c))
ROUTE_SOURCES := $(sort $(wildcard obc-route/*.c))
STYLES := $(sort $(wildcard styles/*.json))

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
BUILDER_OBJECTS := $(call objects,$(BUILDER_SOURCES))
ARCHIVES := $(BUILD)/libobc-host.a $(BUILD)/libobc.a
PROGRAMS := $(BIN)/obcm-build $(BIN)/obc-render $(BIN)/obc-route $(BIN)/obc-diff

# V=1 shows the commands.
Q := $(if $(V),,@)
say = $(if $(V),,@echo '$(1) $@')

all: $(PROGRAMS) $(BIN)/libobc.a

$(BUILD)/%.o: PART_FLAGS = $(HOSTED)
$(BUILD)/obc-render-cli/%.o: PART_FLAGS = $(HOSTED) -Iobc-render-cli $(SDL_FLAGS)
$(BUILDER_OBJECTS): PART_FLAGS = $(HOSTED) -Iobcm-build
$(call objects,$(LIB_SOURCES)): PART_FLAGS = $(FREESTANDING) $(ALIGNED_JUMPS) $(NARROW_LOADS)

define compile
$(call say,CC)
@mkdir -p $(@D)
$(Q)$(CC) $(LANGUAGE) $(SHAREABLE) $(PART_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
endef

define link
$(call say,LD)
@mkdir -p $(@D)
$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBS) $(1) -o $@
endef

$(BUILD)/%.o: %.c $(BUILD)/settings
	$(compile)

$(BUILD)/styles.o $(BUILD)/profiles.o: %.o: %.c $(BUILD)/settings
	$(compile)

$(BUILD)/styles.c: mk/embed.sh $(STYLES)
	@mkdir -p $(@D)
	$(Q)sh $< BUILTIN_STYLE $(STYLES) >$@

$(BUILD)/profiles.c: mk/embed.sh profiles/default.json
	@mkdir -p $(@D)
	$(Q)sh $< BUILTIN_PROFILES profiles/default.json >$@

# The settings are kept in a file that is rewritten only when they change. Everything is then rebuilt.
SETTINGS := $(subst ',,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(WERROR) $(GL) $(SHAREABLE))
.PHONY: FORCE
$(BUILD)/settings: FORCE
	@$(PACKAGES) require $(BUILD_PACKAGES)
	@mkdir -p $(@D)
	@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' >$@

$(BUILD)/libobc.a: $(call objects,$(LIB_SOURCES))
$(BUILD)/libobc-host.a: $(call objects,$(HOST_SOURCES)) $(BUILD)/styles.o $(BUILD)/profiles.o
$(ARCHIVES):
	@rm -f $@
	$(Q)$(AR) rcs $@ $^

$(BIN)/libobc.a: $(BUILD)/libobc.a
	@mkdir -p $(@D)
	$(Q)cp $< $@

# heap.c replaces malloc. It is in no archive, since it would then be forced on every program that
# links the archive.
$(PROGRAMS) $(addprefix $(BIN)/obc-,board sim view): $(call objects,lib/host/os/heap.c)

$(BIN)/obcm-build: $(BUILDER_OBJECTS) $(ARCHIVES)
	$(call link,$(BUILDER_LIBS))

$(BIN)/obc-diff: $(call objects,$(DIFF_SOURCES)) $(ARCHIVES)
	$(link)

$(BIN)/obc-route: $(call objects,$(ROUTE_SOURCES)) $(ARCHIVES)
	$(link)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
