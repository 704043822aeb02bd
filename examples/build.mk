EXTRA_DIST += \
	examples/demo/archive.yaml \
	examples/demo/checksum.c \
	examples/demo/run \
	examples/demo/stale.c \
	examples/interception.c \
	examples/reflection.c \
	examples/trait_objects.c
