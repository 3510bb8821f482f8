# The GPU engine and its two hosts. Without their packages, or with GL=no, obc-render lacks the
# engine and there is no obc-view.

GPU_SOURCES := $(sort $(wildcard lib/gpu/*.c))
SHADERS := $(sort $(wildcard lib/gpu/shaders/*))
GL_LIBS := $(call module_libs,$(GL_MODULES))
COMPOSITOR_OBJECTS := $(call objects,obc-render-cli/gl/compositor.c obc-render-cli/gl/overlay_sheet.c)
HEADLESS_OBJECTS := $(call objects,obc-render-cli/gl/headless.c)
VIEW_SOURCES := $(sort $(wildcard obc-render-cli/view/*.c)) obc-render-cli/camera_options.c
GPU_ARCHIVES := $(BUILD)/libobc-gl.a $(ARCHIVES)

$(BUILD)/shaders.c: mk/embed.sh $(SHADERS)
	@mkdir -p $(@D)
	$(Q)sh $< OBC_GL_SHADER $(SHADERS) >$@

$(BUILD)/shaders.o: $(BUILD)/shaders.c $(BUILD)/settings
	$(compile)

$(BUILD)/libobc-gl.a: $(call objects,$(GPU_SOURCES)) $(BUILD)/shaders.o
	@rm -f $@
	$(Q)$(AR) rcs $@ $^

# The installed library also has the desktop's parts, which obc/document.h needs.
$(BIN)/libobc-gl.a: $(call objects,$(GPU_SOURCES) $(HOST_SOURCES)) $(BUILD)/shaders.o
	@mkdir -p $(@D) && rm -f $@
	$(Q)$(AR) qcs $@ $^

ifeq ($(GL),yes)
$(BIN)/obc-render: $(call objects,$(RENDER_SOURCES) obc-render-cli/gl/offscreen.c) $(COMPOSITOR_OBJECTS) \
		$(HEADLESS_OBJECTS) $(GPU_ARCHIVES)
	$(call link,$(RENDER_LIBS) $(GL_LIBS))

all: $(BIN)/libobc-gl.a $(if $(SDL_LIBS),$(BIN)/obc-view)
else
$(BIN)/obc-render: $(call objects,$(RENDER_SOURCES) obc-render-cli/gl/absent.c) $(ARCHIVES)
	$(call link,$(RENDER_LIBS))
endif

$(BIN)/obc-view: $(call objects,$(VIEW_SOURCES)) $(COMPOSITOR_OBJECTS) $(GPU_ARCHIVES)
	$(call link,$(GL_LIBS) $(SDL_LIBS))
