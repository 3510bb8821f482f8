# The firmware for the nRF54LM20-DK, and the model of that board.

RISCV := riscv64-unknown-elf-
CHIP := fw/nrf54lm20
FLPR_FLAGS := -march=rv32emc -mabi=ilp32e -msmall-data-limit=0 -mno-relax -Os -nostdlib

APP_SOURCES := $(sort $(wildcard fw/app/*.c fw/app/*/*.c fw/drivers/*.c))
CHIP_OBJECTS := $(patsubst %.c,$(M33)/%.o,$(APP_SOURCES) $(sort $(wildcard $(CHIP)/*.c)))
MODEL_SOURCES := $(sort $(wildcard obc-board/model/*.c))
BOARD_SOURCES := $(sort $(wildcard obc-board/*.c)) $(MODEL_SOURCES)
BOARD_MODULES := unicorn libelf
FIRMWARE := $(BIN)/obc-fw.elf $(BIN)/obc-fw.hex $(BIN)/obc-fw.bin

$(call objects,$(APP_SOURCES)): PART_FLAGS = $(FREESTANDING) -Ifw
# The application is compiled as an outsider's would be, with no way to reach the private headers.
$(BUILD)/fw/app/%.o $(M33)/fw/app/%.o: LANGUAGE := $(filter-out -Ilib,$(LANGUAGE))
$(call objects,$(BOARD_SOURCES)): PART_FLAGS = $(HOSTED) -Iobc-board

$(M33)/flpr.elf: $(CHIP)/flpr/start.S $(CHIP)/flpr/scan.c \
		$(wildcard $(CHIP)/*.h $(CHIP)/*.ld $(CHIP)/flpr/*.h $(CHIP)/flpr/*.ld)
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(RISCV)gcc $(LANGUAGE) -Ifw $(FREESTANDING) $(WARNINGS) $(FLPR_FLAGS) -L$(CHIP) \
		-T$(CHIP)/flpr/flpr.ld $(filter %.S %.c,$^) -o $@

$(M33)/flpr.bin: $(M33)/flpr.elf
	$(Q)$(RISCV)objcopy -O binary $< $@

$(BIN)/obc-fw.elf: $(CHIP_OBJECTS) $(CHIP)/flpr_image.S $(M33)/libobc.a $(M33)/flpr.bin \
		$(wildcard $(CHIP)/*.ld)
	$(call say,LD)
	@mkdir -p $(@D)
	$(Q)$(ARM)gcc $(M33_FLAGS) -nostartfiles -Wa,-I$(M33) -L$(CHIP) -T$(CHIP)/firmware.ld \
		-Wl,--gc-sections,-Map=$(M33)/obc-fw.map $(filter %.o %.S %.a,$^) -o $@

$(BIN)/obc-fw.hex: $(BIN)/obc-fw.elf
	$(Q)$(ARM)objcopy -O ihex $< $@

$(BIN)/obc-fw.bin: $(BIN)/obc-fw.elf
	$(Q)$(ARM)objcopy -O binary $< $@

$(M33)/report.txt: $(BIN)/obc-fw.elf mk/fw-report.sh mk/stack.awk $(CHIP)/indirect-calls.txt
	@sh mk/fw-report.sh $(ARM) $< $(CHIP)/indirect-calls.txt >$@

$(BIN)/obc-board: $(call objects,$(BOARD_SOURCES)) $(ARCHIVES)
	$(call link,$(call module_libs,$(BOARD_MODULES)))

.PHONY: fw firmware flash board
fw:
	@$(PACKAGES) require $(FIRMWARE_PACKAGES)
	+@$(AGAIN) firmware

firmware: $(FIRMWARE) $(M33)/report.txt
	@cat $(M33)/report.txt

export FLASHER
flash: fw
	@sh mk/flash.sh $(BIN)/obc-fw.elf $(BIN)/obc-fw.hex

board:
	@$(PACKAGES) install $(BOARD_PACKAGES)
	+@$(AGAIN) all firmware $(BIN)/obc-board

-include $(CHIP_OBJECTS:.o=.d)
