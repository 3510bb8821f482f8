# From nothing to pictures.

DEMO := build/demo

# Passed through the environment, where no character in a file's name means anything.
override INPUT := $(value INPUT)
export INPUT

.PHONY: demo gallery
demo:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES)
	+@$(AGAIN) all
	@mkdir -p $(DEMO)
	@case $$INPUT in "~/"*) INPUT=$$HOME/$${INPUT#??};; esac; \
		$(BIN)/obcm-build -o $(DEMO)/map.obcm -- "$${INPUT:-examples/helsinki.osm.pbf}"
	@$(BIN)/obc-render --cam examples/$(if $(INPUT),any-map,cams).json $(DEMO)/map.obcm -o $(DEMO)/frames
	@echo "The pictures are in $(DEMO)/frames"

# The pictures of docs/gallery.md, from the real extracts in OBC_DATA, and those of the README.
gallery:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) $(GL_PACKAGES) gdal-bin:ogr2ogr!
	+@$(AGAIN) all
	@PATH="$(abspath $(BIN)):$$PATH" sh mk/gallery.sh build/gallery docs
