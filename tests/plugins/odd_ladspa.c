/* LADSPA plugins of unusual shapes. It calls sqrtf without linking the maths library. */
#include <ladspa.h>
#include <math.h>
#include <stdlib.h>

enum {
    IN = LADSPA_PORT_INPUT | LADSPA_PORT_AUDIO,
    OUT = LADSPA_PORT_OUTPUT | LADSPA_PORT_AUDIO,
    KNOB = LADSPA_PORT_INPUT | LADSPA_PORT_CONTROL,
    METER = LADSPA_PORT_OUTPUT | LADSPA_PORT_CONTROL,
    BOUNDED = LADSPA_HINT_BOUNDED_BELOW | LADSPA_HINT_BOUNDED_ABOVE
};

typedef struct instance {
    float *ports[6];
    float count;
} instance;

static LADSPA_Handle instantiate(const LADSPA_Descriptor *plugin, unsigned long rate)
{
    (void)plugin;
    return rate < 8000 ? NULL : calloc(1, sizeof(instance));
}

static void connect_port(LADSPA_Handle self, unsigned long port, float *data)
{
    ((instance *)self)->ports[port] = data;
}

static void count_frames(LADSPA_Handle handle, unsigned long frames)
{
    instance *self = handle;
    for (unsigned long i = 0; i < frames; i++) self->ports[0][i] = self->count++;
}

static void measure_root(LADSPA_Handle handle, unsigned long frames)
{
    const instance *self = handle;
    *self->ports[1] = sqrtf(self->ports[0][frames - 1]);
}

static const char *const names[] = {"Audio", "Level", "Level", "Cutoff", "Steps", "Plain"};
static const LADSPA_PortRangeHint ranges[] = {
    {0, 0, 0},
    {LADSPA_HINT_TOGGLED | LADSPA_HINT_DEFAULT_1, 0, 0},
    {BOUNDED | LADSPA_HINT_DEFAULT_LOW, 0, 8},
    {BOUNDED | LADSPA_HINT_DEFAULT_MIDDLE | LADSPA_HINT_LOGARITHMIC | LADSPA_HINT_SAMPLE_RATE,
     0.125F, 0.5F},
    {BOUNDED | LADSPA_HINT_DEFAULT_HIGH | LADSPA_HINT_INTEGER, 0, 5},
    {LADSPA_HINT_BOUNDED_BELOW, 3, 0}};

#define PLUGIN(label, function, ...)                                                        \
    {                                                                                       \
        .Label = (label), .PortCount = sizeof((int[]){__VA_ARGS__}) / sizeof(int),          \
        .PortDescriptors = (const int[]){__VA_ARGS__}, .PortNames = names,                  \
        .PortRangeHints = ranges, .instantiate = instantiate, .connect_port = connect_port, \
        .run = (function), .cleanup = free                                                  \
    }

static const LADSPA_Descriptor plugins[] = {
    PLUGIN("counter", count_frames, OUT, KNOB, KNOB, KNOB, KNOB, KNOB),
    PLUGIN("root", measure_root, IN, METER)};

__attribute__((visibility("default"))) const LADSPA_Descriptor *
ladspa_descriptor(unsigned long index)
{
    return index < 2 ? &plugins[index] : NULL;
}
