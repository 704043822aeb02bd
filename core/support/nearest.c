#include <mortise/support.h>
#include <string.h>

enum { LONGEST = 64 };

static int folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' ? '_' : c; }

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Edits between two names; swapping neighbours is one. */
static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void mt_nearest_offer(mt_nearest *nearest, const char *candidate)
{
    size_t typed = strnlen(nearest->typed, LONGEST + 1);
    size_t length = strnlen(candidate, LONGEST + 1);
    size_t allowed = typed < 3 ? 1 : (typed + 3) / 3 - (typed == 3);
    if (typed > LONGEST || length > LONGEST || typed > length + allowed || length > typed + allowed)
        return;
    size_t found = distance(nearest->typed, typed, candidate, length);
    if (found <= allowed && (!nearest->best || found < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = found;
    }
}

bool mt_nearest_suggest(const mt_nearest *nearest, mt_error *error)
{
    return error && nearest->best &&
           mt_fail(error, error->code, "%s; did you mean %s?", error->message, nearest->best);
}
