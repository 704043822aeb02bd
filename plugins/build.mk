interfacesdir = $(mortisedir)/interfaces
interfaces_HEADERS = \
	include/mortise/interfaces/audio_effect.h \
	include/mortise/interfaces/codec.h \
	include/mortise/interfaces/digest.h \
	include/mortise/interfaces/store.h
