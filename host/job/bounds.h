/* The limits that docs/jobs.md states. */
#ifndef JOB_BOUNDS_H
#define JOB_BOUNDS_H

enum {
    /* A line and a column must fit in 28 bits each. */
    MAX_JOB_BYTES = 250 * 1000 * 1000,
    /* Of lists and maps, aliases expanded; and of objects that wait for one another. */
    MAX_DEPTH = 64,
    /* Aliases and inputs may repeat this many values, and so many more for each byte of the job. */
    REPEATS_ALLOWED = 1000 * 1000,
    REPEATS_PER_BYTE = 10,
    /* This much text counts as one more value. */
    TEXT_BYTES_PER_VALUE = 64,
    /* Of the room that {size: N} asks for. */
    MAX_ROOM_BYTES = 1 << 30,
    /* Counted between blocks of input, so up to a block of them more may pass. */
    MAX_TAG_DIRECTIVES = 100,
    /* Of a struct, as MT_STRUCT has it. */
    MAX_FIELDS = 128,
    /* Names compared in search of typos, so that many faults among many names stay quick. */
    MAX_SUGGESTION_TRIES = 1000 * 1000
};

#endif
