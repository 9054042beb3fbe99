# seek.py runs this program, which is apart from the rest of the benchmark since it needs SDL.
$(BUILD)/bench: | $(BUILD)/bench-seek

$(BUILD)/bench-seek: $(BUILD)/tests/bench/viewer/seek.o $(BUILD)/tests/programs.a $(BUILD)/librestep.a | $(BUILT_ASSETS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(VIEWER_LIBS) -o $@
