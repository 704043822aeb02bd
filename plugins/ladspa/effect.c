/* Any LADSPA plugin as an audio_effect. */
#include <mortise/plugin.h>

#include "controls.h"
#include "library.h"

enum { BLOCK_FRAMES = 2048 };
typedef float block[BLOCK_FRAMES];

MT_STRUCT(ladspa_setting, (mt_str, name), (float, value));
MT_SLICE(ladspa_settings, ladspa_setting);

/* Copies of the plugin share the channels out among them. `blocks` has one for each input channel,
 * then one for each output channel. */
MT_CLASS(ladspa,
         MT_OPTION(mt_str, library, MT_HELP("the name of a library in LADSPA_PATH, such as amp")),
         MT_OPTION(mt_path, path, MT_HELP("the library's file, in place of its name")),
         MT_OPTION(mt_str, label, MT_HELP("which plugin, if the library holds several")),
         MT_OPTION(uint32_t, rate, MT_DEFAULT(44100), MT_RANGE(1, 1536000),
                   MT_HELP("frames a second")),
         MT_OPTION(uint32_t, channels, MT_RANGE(0, 1024),
                   MT_HELP("a multiple of the plugin's inputs; 0 is as many as it has")),
         MT_OPTION(ladspa_settings, controls, MT_HELP("values in place of the plugin's defaults")),
         MT_PRIVATE(const LADSPA_Descriptor *plugin; control_panel panel; audio_format format;
                    LADSPA_Handle * copies; uint32_t copy_count; block * blocks, *outputs;
                    bool active;));

static uint32_t count_audio_ports(const LADSPA_Descriptor *plugin, int direction)
{
    uint32_t count = 0;
    for (unsigned long port = 0; port < plugin->PortCount; port++)
        count += LADSPA_IS_PORT_AUDIO(plugin->PortDescriptors[port]) &&
                 plugin->PortDescriptors[port] & direction;
    return count;
}

/* A generator takes input only for its length, and an analyser passes its input on. */
static bool lay_out(ladspa *self, mt_error *error)
{
    const uint32_t inputs = count_audio_ports(self->plugin, LADSPA_PORT_INPUT);
    const uint32_t outputs = count_audio_ports(self->plugin, LADSPA_PORT_OUTPUT);
    const uint32_t width = inputs ? inputs : 1, channels = self->channels ? self->channels : width;
    if (channels % width != 0)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%s has %u inputs, so it cannot take %u channels",
                       self->plugin->Label, inputs, channels);
    self->copy_count = channels / width;
    self->format =
        (audio_format){self->rate, channels, outputs ? outputs * self->copy_count : channels};
    self->copies = (LADSPA_Handle *)calloc(self->copy_count, sizeof *self->copies);
    self->blocks = calloc((size_t)channels + self->format.output_channels, sizeof(block));
    if (!self->copies || !self->blocks || !panel_read(&self->panel, self->plugin, self->rate))
        return mt_fail(error, MT_ERROR_MEMORY, "out of memory for %s", self->plugin->Label);
    self->outputs = self->blocks + (outputs ? channels : 0);
    return true;
}

static void stop(ladspa *self)
{
    for (uint32_t i = 0; self->copies && i < self->copy_count && self->copies[i]; i++) {
        if (self->active && self->plugin->deactivate) self->plugin->deactivate(self->copies[i]);
        if (self->plugin->cleanup) self->plugin->cleanup(self->copies[i]);
        self->copies[i] = NULL;
    }
    self->active = false;
}

/* Many plugins do not clear their state when they are activated again, so these are new copies. */
static bool ladspa_reset(ladspa *self, mt_error *error)
{
    const LADSPA_Descriptor *plugin = self->plugin;
    block *input = self->blocks, *output = self->outputs;
    stop(self);
    for (uint32_t i = 0; i < self->copy_count; i++) {
        self->copies[i] = plugin->instantiate(plugin, self->format.rate);
        if (!self->copies[i]) {
            stop(self);
            return mt_fail(error, MT_ERROR_FAILED, "%s refuses to start at a rate of %u",
                           plugin->Label, self->format.rate);
        }
        audio_control *control = self->panel.controls;
        for (unsigned long port = 0; port < plugin->PortCount; port++) {
            const int kind = plugin->PortDescriptors[port];
            plugin->connect_port(self->copies[i], port,
                                 LADSPA_IS_PORT_CONTROL(kind) ? &control++->value
                                 : LADSPA_IS_PORT_INPUT(kind) ? *input++
                                                              : *output++);
        }
    }
    return true;
}

static void ladspa_close(ladspa *self)
{
    stop(self);
    panel_free(&self->panel);
    free((void *)self->copies);
    free(self->blocks);
}

static bool ladspa_set(ladspa *self, mt_str name, float value, mt_error *error)
{
    return panel_set(&self->panel, name ? name : "", value, error);
}

static bool ladspa_open(ladspa *self, mt_error *error)
{
    self->plugin = library_find(self->path, self->library, self->label, error);
    bool ok = self->plugin && lay_out(self, error);
    for (size_t i = 0; ok && i < self->controls.size; i++)
        ok = ladspa_set(self, self->controls.data[i].name, self->controls.data[i].value, error);
    ok = ok && ladspa_reset(self, error);
    if (!ok) ladspa_close(self);
    return ok;
}

/* LADSPA cannot copy the sound that is under way, so a successor takes only the controls. */
static bool ladspa_migrate(ladspa *self, const mt_predecessor *old, mt_error *error)
{
    if (!old->same_layout)
        return mt_fail(error, MT_ERROR_MISMATCH, "ladspa %s keeps its controls in another form",
                       old->version);
    const control_panel *panel = &((const ladspa *)old->self)->panel;
    for (const audio_control *at = panel->controls; at < panel->controls + panel->count; at++)
        if (!at->is_meter && !ladspa_set(self, at->name, at->value, error)) return false;
    return true;
}

static audio_format ladspa_format(const ladspa *self) { return self->format; }

static audio_control_list ladspa_controls(const ladspa *self)
{
    return (audio_control_list){self->panel.controls, self->panel.count};
}

/* Some plugins read their controls as they are activated, so that waits for the first sound. */
static bool activate(ladspa *self, mt_error *error)
{
    if (!self->copies[0] && !ladspa_reset(self, error)) return false;
    for (uint32_t i = 0; self->plugin->activate && i < self->copy_count; i++)
        self->plugin->activate(self->copies[i]);
    self->active = true;
    return true;
}

static void run(ladspa *self, const float *input, float *output, size_t frames)
{
    const size_t in = self->format.input_channels, out = self->format.output_channels;
    for (size_t channel = 0; channel < in; channel++)
        for (size_t i = 0; i < frames; i++) self->blocks[channel][i] = input[i * in + channel];
    for (uint32_t i = 0; i < self->copy_count; i++) self->plugin->run(self->copies[i], frames);
    for (size_t channel = 0; channel < out; channel++)
        for (size_t i = 0; i < frames; i++) output[i * out + channel] = self->outputs[channel][i];
}

static bool ladspa_process(ladspa *self, audio_input input, audio_output output, mt_error *error)
{
    const size_t in = self->format.input_channels, out = self->format.output_channels;
    const size_t frames = input.size / in;
    if (input.size % in != 0)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%zu samples are not whole frames of %zu channels",
                       input.size, in);
    if (output.size != frames * out)
        return mt_fail(error, MT_ERROR_ARGUMENT, "the output must hold %zu samples, not %zu",
                       frames * out, output.size);
    if (!self->active && !activate(self, error)) return false;
    for (size_t done = 0; done < frames; done += BLOCK_FRAMES)
        run(self, input.data + done * in, output.data + done * out,
            frames - done < BLOCK_FRAMES ? frames - done : BLOCK_FRAMES);
    return true;
}

MT_CONSTRUCTOR(ladspa, ladspa_open);
MT_DESTRUCTOR(ladspa, ladspa_close);
MT_MIGRATOR(ladspa, ladspa_migrate);
MT_IMPL(ladspa, audio_effect);
MT_PLUGIN("ladspa", PACKAGE_VERSION);
