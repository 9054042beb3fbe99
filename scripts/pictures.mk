.PHONY: pictures
pictures: all ## remake the viewer's pictures in docs/images
	$(PYTHON) scripts/pictures.py $(BUILD)
