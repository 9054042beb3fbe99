# What tests/bench/server.py runs against the server.
$(BUILD)/bench: | $(BUILD)/tests/bench/server/peer

$(BUILD)/tests/bench/server/peer: $(BUILD)/tests/bench/server/peer.o $(BUILD)/librestep.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,--as-needed $(SERVER_LIBS) -o $@
