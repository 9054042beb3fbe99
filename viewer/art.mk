# The viewer finds its art in share/restep: beside itself in a build, and beside bin/ once installed.
ASSETS := $(wildcard viewer/assets/*.png viewer/assets/*.yaml viewer/assets/*.tsj)
BUILT_ASSETS := $(patsubst viewer/assets/%,$(BUILD)/share/restep/%,$(ASSETS))

$(BUILD)/restep-view: | $(BUILT_ASSETS)

$(BUILT_ASSETS): $(BUILD)/share/restep/%: viewer/assets/%
	@mkdir -p $(@D)
	cp $< $@

.PHONY: assets
assets: ## make the bundled PNGs again from their text
	$(PYTHON) viewer/assets/source/make_images.py
