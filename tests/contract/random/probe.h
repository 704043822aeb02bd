/* Makes up values on one side of a call and reads them on the other. Both sides keep a digest of
 * every bit but padding and addresses, and neither uses Mortise's descriptions to do so. */
#ifndef CONTRACT_PROBE_H
#define CONTRACT_PROBE_H

#include <mortise/interface.h>

#define peer_METHODS MT_METHOD(void, greet)
MT_INTERFACE(peer, "test.peer", 1);

/* The digests of the last call's arguments and results, as the plugin saw them. */
MT_STRUCT(witness, (uint64_t, received), (uint64_t, answered));

struct probe {
    uint64_t digest;
    bool writing;
};

typedef void visitor(struct probe *probe, void *value);

/* Starts to write, reusing the memory of the values that this side wrote before. */
struct probe probe_writer(uint64_t seed);

void probe_bits(struct probe *probe, void *value, size_t size);
void probe_enum(struct probe *probe, void *value);
void probe_array(struct probe *probe, void *value, size_t length, size_t size, visitor *element);
void probe_slice(struct probe *probe, void *value, size_t size, visitor *element);

/* Reading an owned slice releases it. */
void probe_owned(struct probe *probe, void *value, size_t size, visitor *element);

visitor visit_void, visit_bool, visit_float, visit_double, visit_char, visit_short, visit_int,
    visit_long, visit_unsigned, visit_size_t, visit_int8_t, visit_int16_t, visit_int32_t,
    visit_int64_t, visit_uint8_t, visit_uint16_t, visit_uint32_t, visit_uint64_t, visit_mt_str,
    visit_mt_path, visit_mt_pointer, visit_mt_bytes, visit_mt_buffer, visit_peer,
    visit_mt_owned_str, visit_mt_owned_bytes;

/* What a generated host knows of a method. */
struct signature {
    const char *name;
    bool (*call)(mt_object object, void **arguments, void *result, mt_error *error);
    visitor *result;
    struct parameter {
        visitor *visit; /* NULL after the last */
        bool read, written;
    } parameters[33];
};

extern const struct signature signatures[];
extern const size_t signature_count;

struct mt_host;
bool create_typed(struct mt_host *host, mt_object *object, mt_error *error);

#endif
