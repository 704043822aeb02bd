#include "controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static float between(float lower, float upper, float share, bool logarithmic)
{
    if (logarithmic && lower >= 0 && upper >= 0) return powf(lower, 1 - share) * powf(upper, share);
    return lower * (1 - share) + upper * share;
}

static float default_value(int hints, float lower, float upper)
{
    const bool logarithmic = LADSPA_IS_HINT_LOGARITHMIC(hints);
    switch (hints & LADSPA_HINT_DEFAULT_MASK) {
    case LADSPA_HINT_DEFAULT_MINIMUM: return lower;
    case LADSPA_HINT_DEFAULT_LOW: return between(lower, upper, 0.25F, logarithmic);
    case LADSPA_HINT_DEFAULT_MIDDLE: return between(lower, upper, 0.5F, logarithmic);
    case LADSPA_HINT_DEFAULT_HIGH: return between(lower, upper, 0.75F, logarithmic);
    case LADSPA_HINT_DEFAULT_MAXIMUM: return upper;
    case LADSPA_HINT_DEFAULT_1: return 1;
    case LADSPA_HINT_DEFAULT_100: return 100;
    case LADSPA_HINT_DEFAULT_440: return 440;
    default: return 0;
    }
}

static audio_control describe(const LADSPA_PortRangeHint *range, uint32_t rate, bool is_meter)
{
    const int hints = range->HintDescriptor;
    const float scale = LADSPA_IS_HINT_SAMPLE_RATE(hints) ? (float)rate : 1;
    const float lower = range->LowerBound * scale, upper = range->UpperBound * scale;
    audio_control control = {.value = default_value(hints, lower, upper),
                             .minimum = LADSPA_IS_HINT_BOUNDED_BELOW(hints) ? lower : -INFINITY,
                             .maximum = LADSPA_IS_HINT_BOUNDED_ABOVE(hints) ? upper : INFINITY,
                             .is_meter = is_meter};
    if (LADSPA_IS_HINT_TOGGLED(hints)) control.minimum = 0, control.maximum = 1;
    if (!LADSPA_IS_HINT_HAS_DEFAULT(hints))
        control.value = fminf(fmaxf(0, control.minimum), control.maximum);
    if (LADSPA_IS_HINT_INTEGER(hints)) control.value = roundf(control.value);
    /* Some plugins put a default outside their bounds, and it must be possible to go back to it. */
    control.minimum = fminf(control.minimum, control.value);
    control.maximum = fmaxf(control.maximum, control.value);
    return control;
}

static audio_control *find(const control_panel *panel, mt_str name)
{
    for (size_t i = 0; i < panel->count; i++)
        if (strcmp(panel->controls[i].name, name) == 0) return &panel->controls[i];
    return NULL;
}

bool panel_read(control_panel *panel, const LADSPA_Descriptor *plugin, uint32_t rate)
{
    panel->controls = calloc(plugin->PortCount + 1, sizeof *panel->controls);
    for (unsigned long port = 0; panel->controls && port < plugin->PortCount; port++) {
        const int kind = plugin->PortDescriptors[port];
        if (!LADSPA_IS_PORT_CONTROL(kind)) continue;
        const char *given = plugin->PortNames[port];
        char *name;
        if ((find(panel, given) ? asprintf(&name, "%s #%zu", given, panel->count + 1)
                                : asprintf(&name, "%s", given)) < 0)
            return false;
        audio_control *control = &panel->controls[panel->count++];
        *control = describe(&plugin->PortRangeHints[port], rate, LADSPA_IS_PORT_OUTPUT(kind));
        control->name = name;
    }
    return panel->controls != NULL;
}

bool panel_set(control_panel *panel, mt_str name, float value, mt_error *error)
{
    audio_control *control = find(panel, name);
    if (!control) {
        mt_fail(error, MT_ERROR_NOT_FOUND, "no control \"%s\"; the plugin has%s", name,
                panel->count ? "" : " none");
        for (size_t i = 0; error && i < panel->count; i++)
            mt_fail(error, error->code, "%s%s \"%s\"", error->message, i ? "," : "",
                    panel->controls[i].name);
        return false;
    }
    if (control->is_meter)
        return mt_fail(error, MT_ERROR_ARGUMENT, "\"%s\" is a meter: the plugin sets it", name);
    /* A bound that was multiplied by the rate may be a rounding error short of what was meant. */
    const float nearest = fminf(fmaxf(value, control->minimum), control->maximum);
    if (!isfinite(value) || fabsf(value - nearest) > fabsf(nearest) * 1e-5F)
        return mt_fail(error, MT_ERROR_ARGUMENT, "\"%s\" takes %g to %g, not %g", name,
                       control->minimum, control->maximum, value);
    control->value = nearest;
    return true;
}

void panel_free(control_panel *panel)
{
    for (size_t i = 0; i < panel->count; i++) free((void *)panel->controls[i].name);
    free(panel->controls);
}
