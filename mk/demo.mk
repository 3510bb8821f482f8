# The demo, which goes from a fresh checkout to pictures, and the gallery.

DEMO := build/demo

# INPUT is passed through the environment, so that neither make nor the shell interprets any
# character of the file's name.
override INPUT := $(value INPUT)
export INPUT

.PHONY: demo gallery sheets
demo:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES)
	+@$(AGAIN) all
	@mkdir -p $(DEMO)
	@case $$INPUT in "~/"*) INPUT=$$HOME/$${INPUT#??};; esac; \
		$(BIN)/obcm-build -o $(DEMO)/map.obcm -- "$${INPUT:-examples/helsinki.osm.pbf}"
	@$(BIN)/obc-render --cam examples/$(if $(INPUT),any-map,cams).json $(DEMO)/map.obcm -o $(DEMO)/frames
	@echo "The pictures are in $(DEMO)/frames"

# Draws the pictures of docs/gallery.md from the real extracts in OBC_DATA, and those of the README too.
gallery:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) $(GL_PACKAGES) gdal-bin:ogr2ogr!
	+@$(AGAIN) all
	@PATH="$(abspath $(BIN)):$$PATH" sh mk/gallery.sh build/gallery docs

# Six real places at eight scales, by day and by night, in STYLE. ONLY=place picks some.
STYLE ?= default
sheets:
	@$(PACKAGES) install $(BUILD_PACKAGES) $(FONT_PACKAGES) python3:python3! osmium-tool:osmium! netpbm:pamcat!
	+@$(AGAIN) all
	@PATH="$(abspath $(BIN)):$$PATH" python3 mk/sheets.py build/sheets '$(STYLE)' $(ONLY)
	@echo "The sheets are in build/sheets"
