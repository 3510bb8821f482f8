# make        the programs, in bin/, and the library; never installs anything
# make demo   builds the sample, or INPUT=region.osm.pbf, and draws it
# make test   runs the tests; ONLY=suite picks some
# make help   lists the rest

.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules --no-print-directory

# SMALL=1 builds everything with the small profile of lib/base/capacity.h, in a folder of its own.
ifdef SMALL
BUILD ?= build/small
BIN ?= build/small/bin
M33 ?= build/small/cortex-m33
endif
M33 ?= build/cortex-m33
BUILD ?= build/host
BIN ?= bin
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# Targets that install packages first do the rest in a second make, which then finds them.
AGAIN = $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

.PHONY: all clean help
all:

include mk/packages.mk mk/host.mk mk/gpu.mk mk/opencpn.mk mk/workflow.mk mk/device.mk mk/firmware.mk mk/sim.mk \
	mk/demo.mk mk/install.mk mk/test.mk mk/fuzz.mk mk/bench.mk mk/lint.mk

clean:
	rm -rf build bin

help:
	@echo 'make               build the programs into bin/'
	@echo 'make demo          build and draw the sample, or INPUT=region.osm.pbf'
	@echo 'make sim           ride the sample in obc-sim, the device in a window'
	@echo 'make web           the same as a web page, in build/web; make serve shows it'
	@echo 'make install       into PREFIX (/usr/local) under DESTDIR; make uninstall undoes it'
	@echo 'make deb           build a Debian package; make dist, a source archive'
	@echo 'make opencpn       build the plugin for OpenCPN; make install-opencpn installs it for you'
	@echo 'make fw            build the firmware; make flash writes it to the kit'
	@echo 'make board         build it and obc-board, the model that runs it'
	@echo 'make test          run the tests; ONLY=suite picks some'
	@echo 'make test-data     run those on the real extracts in OBC_DATA'
	@echo 'make sanitize      all of those under ASan and UBSan'
	@echo 'make fuzz          fuzz each parser for MINUTES; make test-fuzz replays the findings'
	@echo 'make test-board    test the firmware on that model'
	@echo 'make test-gl       test the GPU engine and obc-view'
	@echo 'make test-opencpn  test the plugin in the real OpenCPN'
	@echo 'make test-workflow test the sharded build under Snakemake and a Slurm of its own'
	@echo 'make test-sim      test obc-sim, the web page and the WebAssembly build'
	@echo 'make test-install  test installing, the examples, embedding and the schemas'
	@echo 'make same-pixels   the golden hashes from GCC and Clang at -O0 and -O2'
	@echo 'make test-small    the same pixels from the small profile, which SMALL=1 builds'
	@echo 'make cortex-m33    build the library for the device, and check what it needs'
	@echo 'make lint          check the C, JavaScript, shell and Python; make format reformats'
	@echo 'make bench         measure against the peers; ONLY=part picks some'
	@echo 'make gallery       draw the pictures in the docs again'
	@echo 'make font          write the data of the built-in font again'
	@echo 'make sheets        draw contact sheets of real places in STYLE, to judge it by'
	@echo 'make deps          install every package that any target needs'
	@echo 'make clean         remove all that was built'
