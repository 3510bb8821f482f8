# The Debian packages that each target needs, written as PACKAGE:SIGN. The sign says how to tell, on
# any system, whether the package is there. It is a pkg-config module, a command followed by "!", a
# header that ends in ".h", or "." to ask dpkg.

BUILD_PACKAGES := gcc:$(firstword $(CC))! libc6-dev:stdio.h pkg-config:pkg-config! \
	libglib2.0-dev:glib-2.0 libcjson-dev:libcjson libpng-dev:libpng zlib1g-dev:zlib \
	libisal-dev:libisal libbz2-dev:bzlib.h liblz4-dev:liblz4 libzip-dev:libzip libexpat1-dev:expat \
	libgeos-dev:geos libshp-dev:shapelib libproj-dev:proj libharfbuzz-dev:harfbuzz \
	libfribidi-dev:fribidi libfontconfig-dev:fontconfig libsqlite3-dev:sqlite3
FONT_PACKAGES := fonts-noto-core:. fonts-noto-cjk:.
# These build the sample on the hills of test/hills.py.
SAMPLE_PACKAGES := $(BUILD_PACKAGES) $(FONT_PACKAGES) python3:python3!
export OBC_DATA ?= ../shared/data
SDL_PACKAGES := libsdl2-dev:sdl2
CARD_PACKAGES := dosfstools:. exfatprogs:. mtools:mcopy!
TEST_PACKAGES := $(SAMPLE_PACKAGES) $(CARD_PACKAGES) check:check \
	libxxhash-dev:libxxhash osmium-tool:osmium! bzip2:bzip2! zip:zip! libharfbuzz-bin:hb-view! \
	locales:. netpbm:pnmtopng! curl:curl! gpsbabel:gpsbabel! \
	sleuthkit:tsk_recover! gdal-bin:ogr2ogr! sqlite3:sqlite3! opencpn-data:. $(SDL_PACKAGES)
# Only the tests on real extracts use these.
DATA_TEST_PACKAGES := unzip:unzip! tesseract-ocr:tesseract! tesseract-ocr-deu:. \
	tesseract-ocr-ell:. tesseract-ocr-rus:.
TEST_PACKAGES += $(if $(wildcard $(OBC_DATA)),$(DATA_TEST_PACKAGES))
CLANG_PACKAGES := clang:clang! libclang-rt-dev:.
ARM_PACKAGES := gcc-arm-none-eabi:arm-none-eabi-gcc! libnewlib-arm-none-eabi:.
DEVICE_PACKAGES := $(ARM_PACKAGES) qemu-system-arm:qemu-system-arm!
FIRMWARE_PACKAGES := $(ARM_PACKAGES) gcc-riscv64-unknown-elf:riscv64-unknown-elf-gcc!
BOARD_PACKAGES := $(BUILD_PACKAGES) $(FIRMWARE_PACKAGES) $(CARD_PACKAGES) libunicorn-dev:unicorn \
	libelf-dev:libelf
WEB_PACKAGES := clang:clang! lld:wasm-ld! wasi-libc:.
NODE_PACKAGES := nodejs:node! npm:npm!
GL_PACKAGES := libegl-dev:egl libgl-dev:gl libopengl-dev:opengl libglu1-mesa-dev:glu $(SDL_PACKAGES) \
	libegl-mesa0:. libgl1-mesa-dri:.
WINDOW_TEST_PACKAGES := xvfb:xvfb-run! xauth:xauth! xdotool:xdotool! x11-apps:xwd! netpbm:xwdtopnm!
GL_TEST_PACKAGES := $(GL_PACKAGES) $(WINDOW_TEST_PACKAGES) libglx-mesa0:.
OPENCPN_PACKAGES := $(BUILD_PACKAGES) $(GL_PACKAGES) g++:g++! libwxgtk3.2-dev:wx-config!
OPENCPN_TEST_PACKAGES := $(OPENCPN_PACKAGES) $(GL_TEST_PACKAGES) opencpn:opencpn! python3-pil:.
WORKFLOW_TEST_PACKAGES := $(SAMPLE_PACKAGES) snakemake:snakemake! slurmctld:. slurmd:. slurm-client:sbatch! munge:munge!
SIM_TEST_PACKAGES := $(SDL_PACKAGES) $(WEB_PACKAGES) $(NODE_PACKAGES) $(WINDOW_TEST_PACKAGES) \
	chromium:chromium! firefox-esr:firefox-esr! gpsbabel:gpsbabel! zip:zip! libjs-leaflet:.
INSTALL_TEST_PACKAGES := $(FIRMWARE_PACKAGES) $(GL_TEST_PACKAGES) opencpn-data:. cmake:cmake! g++:g++! clang:clang++! \
	groff-base:groff! netpbm:pnmtopng! osmium-tool:osmium! python3-jsonschema:.
LINT_PACKAGES := clang-format:clang-format! clang-tidy:clang-tidy! shellcheck:shellcheck! \
	mypy:mypy! flake8:flake8! libcairo2-dev:cairo $(OPENCPN_PACKAGES) $(WEB_PACKAGES) $(NODE_PACKAGES)

PACKAGES := CC='$(CC)' sh mk/packages.sh

.PHONY: deps
deps:
	@$(PACKAGES) install $(TEST_PACKAGES) $(CLANG_PACKAGES) $(DEVICE_PACKAGES) $(BOARD_PACKAGES) \
		$(OPENCPN_TEST_PACKAGES) $(WORKFLOW_TEST_PACKAGES) $(SIM_TEST_PACKAGES) \
		$(INSTALL_TEST_PACKAGES) $(LINT_PACKAGES) $(BENCH_PACKAGES)
