#include "plain.h"

static const char *answer(void) { return TINY_ANSWER; }

EXPORTED const plain_tiny plain_plugin = {TINY_NAME, answer};
