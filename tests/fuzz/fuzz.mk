# `make fuzz` runs libFuzzer on each target in turn, and `make fuzz-log` on one. What it finds goes to
# $(BUILD)/fuzz/found. Once that is mended, keep it in tests/fuzz/inputs, which `make test` replays.
FUZZ_TARGETS := log rpc scene map animation
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_OBJECTS := $(call objects,$(filter-out %/replay.c %/mutate.c,$(wildcard tests/fuzz/*.c)))
FUZZ_LINKED = $(FUZZ_OBJECTS) $(BUILD)/tests/programs.a $(BUILD)/librestep.a

.PHONY: fuzz fuzz-build $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%) ## fuzz every parser for FUZZ_SECONDS; needs clang

test-build test-e2e: $(BUILD)/tests/fuzz/replay

$(BUILD)/tests/fuzz/replay: $(BUILD)/tests/fuzz/replay.o $(FUZZ_LINKED)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,--as-needed $(VIEWER_LIBS) -o $@

$(BUILD)/tests/fuzz/fuzzer: $(BUILD)/tests/fuzz/mutate.o $(FUZZ_LINKED)
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ -Wl,--as-needed $(VIEWER_LIBS) -o $@

fuzz-build:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZ_BUILD)/tests/fuzz/fuzzer

# Logs are seeded with those of the scenes, and so never fall behind the format.
$(FUZZ_BUILD)/corpus/log: $(BUILD)/restep
	mkdir -p $@
	for scene in tests/fuzz/inputs/scene/seed-*.yaml; do \
		$< run $$scene -o $@/$${scene##*/}.rlog >/dev/null || exit; done
	touch $@

fuzz-log: $(FUZZ_BUILD)/corpus/log
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzz-build
	@mkdir -p $(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/found
	FUZZ_TARGET=$* $(FUZZ_BUILD)/tests/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
		-max_len=16384 -artifact_prefix=$(abspath $(FUZZ_BUILD))/found/$*- $(FUZZ_FLAGS) \
		$(abspath $(FUZZ_BUILD)/corpus/$* $(wildcard tests/fuzz/inputs/$*))
