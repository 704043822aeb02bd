#include "probe.h"

#include <stdlib.h>
#include <string.h>

static _Alignas(16) char pool[1 << 20];
static size_t pool_used;

struct probe probe_writer(uint64_t seed)
{
    pool_used = 0;
    return (struct probe){seed, true};
}

static void probe_masked(struct probe *probe, void *value, size_t size, uint64_t mask)
{
    uint64_t bits =
        (probe->digest ^ probe->digest >> 29) * 0xBF58476D1CE4E5B9U >> 3 ^ probe->digest;
    bits &= mask;
    if (probe->writing) memcpy(value, &bits, size);
    bits = 0;
    memcpy(&bits, value, size);
    probe->digest = (probe->digest + bits + 1) * 0x9E3779B97F4A7C15U;
    probe->digest ^= probe->digest >> 32;
}

void probe_bits(struct probe *probe, void *value, size_t size)
{
    probe_masked(probe, value, size, UINT64_MAX);
}

void probe_enum(struct probe *probe, void *value)
{
    int32_t number = probe->writing ? (int32_t)(probe->digest % 3) - 1 : *(int32_t *)value;
    if (probe->writing) *(int32_t *)value = number;
    struct probe reader = {probe->digest, false};
    probe_bits(&reader, &number, sizeof number);
    probe->digest = reader.digest;
}

void probe_array(struct probe *probe, void *value, size_t length, size_t size, visitor *element)
{
    for (size_t i = 0; i < length; i++) element(probe, (char *)value + i * size);
}

void probe_slice(struct probe *probe, void *value, size_t size, visitor *element)
{
    mt_buffer slice;
    memcpy(&slice, value, sizeof slice);
    probe_masked(probe, &slice.size, sizeof slice.size, 3);
    if (probe->writing) {
        slice.data = pool + pool_used;
        pool_used += (slice.size * size + 15) / 16 * 16;
        memcpy(value, &slice, sizeof slice);
    }
    probe_array(probe, slice.data, slice.size, size, element);
}

void probe_owned(struct probe *probe, void *value, size_t size, visitor *element)
{
    mt_owned_bytes owned;
    probe_slice(probe, value, size, element);
    memcpy(&owned, value, sizeof owned);
    if (probe->writing) {
        void *copy = calloc(owned.size + 1, size);
        if (!copy) abort();
        mt_own(&owned, memcpy(copy, owned.data, owned.size * size), owned.size, free);
    } else {
        mt_release(&owned);
    }
    memcpy(value, &owned, sizeof owned);
}

#define VISIT(type, mask)                               \
    void visit_##type(struct probe *probe, void *value) \
    {                                                   \
        probe_masked(probe, value, sizeof(type), mask); \
    }

/* No NaN is made, as the x87 changes a signalling one that it merely returns. */
// clang-format off
VISIT(float, ~(1ULL << 23)) VISIT(double, ~(1ULL << 52)) VISIT(bool, 1)
VISIT(char, ~0ULL) VISIT(short, ~0ULL) VISIT(int, ~0ULL) VISIT(long, ~0ULL) VISIT(unsigned, ~0ULL)
VISIT(int8_t, ~0ULL) VISIT(int16_t, ~0ULL) VISIT(int32_t, ~0ULL) VISIT(int64_t, ~0ULL)
VISIT(uint8_t, ~0ULL) VISIT(uint16_t, ~0ULL) VISIT(uint32_t, ~0ULL) VISIT(uint64_t, ~0ULL)
VISIT(size_t, ~0ULL) VISIT(mt_pointer, ~0ULL)

void visit_void(struct probe *probe, void *value) { (void)probe, (void)value; }
// clang-format on

void visit_mt_str(struct probe *probe, void *value)
{
    static const char text[] = "any tail of this text";
    mt_str *place = value;
    if (probe->writing) *place = text + probe->digest % sizeof text;
    probe->digest = probe->digest * 31 + strlen(*place) + (unsigned char)**place;
}

void visit_peer(struct probe *probe, void *value)
{
    mt_object *object = value;
    visit_mt_pointer(probe, &object->self);
    probe_masked(probe, &object->table, sizeof(void *), 0);
}

void visit_mt_path(struct probe *probe, void *value) { visit_mt_str(probe, value); }
void visit_mt_bytes(struct probe *probe, void *value) { probe_slice(probe, value, 1, visit_char); }
void visit_mt_buffer(struct probe *probe, void *value) { visit_mt_bytes(probe, value); }
void visit_mt_owned_str(struct probe *probe, void *value)
{
    probe_owned(probe, value, 1, visit_char);
}
void visit_mt_owned_bytes(struct probe *probe, void *value) { visit_mt_owned_str(probe, value); }
