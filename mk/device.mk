# The library for the Cortex-M33.

ARM := arm-none-eabi-
M33_FLAGS := -mcpu=cortex-m33 -mthumb -mfloat-abi=hard -mfpu=fpv5-sp-d16 -O2 -g \
	-ffunction-sections -fdata-sections
QEMU := timeout 120 qemu-system-arm -M mps2-an505 -display none -monitor none -serial none \
	-nic none -semihosting-config enable=on,target=native -kernel
M33_OBJECTS := $(patsubst %.c,$(M33)/%.o,$(LIB_SOURCES))

$(M33)/%.o: %.c
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(ARM)gcc $(LANGUAGE) -Ifw $(FREESTANDING) $(WARNINGS) -Wstack-usage=2048 $(M33_FLAGS) \
		-MMD -MP -c $< -o $@

$(M33)/libobc.a: $(M33_OBJECTS)
	@rm -f $@
	$(Q)$(ARM)ar rcs $@ $^

$(M33)/frames.elf: test/device/frames.c test/device/plans.c test/device/startup.c $(M33)/libobc.a
	$(Q)$(ARM)gcc $(LANGUAGE) $(WARNINGS) $(M33_FLAGS) --specs=rdimon.specs $^ -o $@ \
		-Wl,--section-start=.vectors=0x10000000,-Ttext-segment=0x10010000,-Tdata=0x38000000

$(M33)/frames: $(call objects,test/device/frames.c test/device/plans.c) $(BUILD)/libobc.a
	$(link)

.PHONY: cortex-m33 check-cortex-m33
cortex-m33:
	@$(PACKAGES) install $(SAMPLE_PACKAGES) $(DEVICE_PACKAGES)
	+@$(AGAIN) check-cortex-m33

check-cortex-m33: $(M33)/frames.elf $(M33)/frames $(BIN)/obcm-build $(M33)/examples/bands.o \
		$(M33)/examples/plan.o
	@sh test/device/freestanding.sh $(ARM) $(M33)/libobc.a
	@sh test/device/draws_only.sh $(ARM) $(M33)
	@python3 test/hills.py $(M33)
	@$(BIN)/obcm-build -q examples/helsinki.osm.pbf $(M33)/N60E024.hgt -o $(M33)/sample.obcm
	@$(BIN)/obcm-build -q examples/ride.gpx -o $(M33)/ride.obcr
	@cd $(M33) && ./frames >host.txt && $(QEMU) frames.elf >device.txt && \
		diff host.txt device.txt && \
		echo "$$(wc -l <device.txt) frames, searches and plans of the Cortex-M33 build, under QEMU, equal this machine's"

-include $(M33_OBJECTS:.o=.d)
