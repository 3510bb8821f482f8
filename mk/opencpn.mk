# The plugin for OpenCPN, and its tests.

PLUGIN_SOURCES := $(sort $(wildcard obc-opencpn/*.cpp))
PLUGIN := $(BIN)/libobc_pi.so
PLUGIN_DIR ?= $(HOME)/.local/lib/opencpn
PLUGIN_FLAGS = -std=c++17 -Iinclude -Iobc-opencpn $(call module_flags,libcjson glib-2.0) \
	$(patsubst -I%,-isystem %,$(shell wx-config --cxxflags 2>/dev/null))
CXXFLAGS ?= -O2 -g

$(BUILD)/%.o: %.cpp $(BUILD)/settings
	$(call say,CXX)
	@mkdir -p $(@D)
	$(Q)$(CXX) $(PLUGIN_FLAGS) -fPIC -Wall -Wextra -Wconversion -Wshadow $(if $(WERROR),-Werror) \
		$(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

# OpenCPN's own symbols are resolved when it loads a plugin. The code is never unloaded, because a
# redraw that the worker has asked for may still be waiting in the host's queue.
define link_plugin
$(call say,LD)
@mkdir -p $(@D)
$(Q)$(CXX) -shared $(LDFLAGS) -Wl,--exclude-libs,ALL,-z,nodelete $^ $(HOST_LIBS) $(GL_LIBS) \
	$(call module_libs,glx) $(shell wx-config --libs core,base,html 2>/dev/null) -o $@
endef

$(PLUGIN): $(patsubst %.cpp,$(BUILD)/%.o,$(PLUGIN_SOURCES)) $(BIN)/libobc-gl.a $(BUILD)/libobc.a
	$(link_plugin)

$(BUILD)/libdriver_pi.so: $(BUILD)/test/opencpn/driver.o
	$(link_plugin)

.PHONY: opencpn install-opencpn test-opencpn
opencpn:
	@$(PACKAGES) install $(OPENCPN_PACKAGES)
	+@$(AGAIN) all $(PLUGIN)

install-opencpn: export PLUGIN_DIR := $(PLUGIN_DIR)
install-opencpn: opencpn
	@install -D -m 755 $(PLUGIN) "$$PLUGIN_DIR/libobc_pi.so"
	@echo "Installed in $$PLUGIN_DIR. Enable it in OpenCPN, under Options, Plugins, OBC."

# Leaves screenshots in build/opencpn.
test-opencpn:
	@$(PACKAGES) install $(TEST_PACKAGES) $(OPENCPN_TEST_PACKAGES)
	+@$(AGAIN) all $(PLUGIN) $(BUILD)/libdriver_pi.so
	@PATH="$(abspath $(BIN)):$$PATH" PLUGINS="$(abspath $(PLUGIN) $(BUILD)/libdriver_pi.so)" \
		$(PYTHON) -B -m unittest discover -s test/opencpn $(if $(ONLY),-k $(ONLY))
