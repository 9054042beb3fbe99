# The unit tests find the bundled art as an installed viewer does: in ../share.
$(UNIT_TESTS): | $(BUILD)/tests/share $(BUILT_ASSETS)

$(BUILD)/tests/share: | $(BUILT_ASSETS)
	@mkdir -p $(@D)
	ln -sfn ../share $@
