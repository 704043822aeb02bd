/* A LADSPA plugin's control ports, with their names, ranges and defaults. */
#ifndef PLUGINS_CONTROLS_H
#define PLUGINS_CONTROLS_H

#include <ladspa.h>
#include <mortise/interfaces/audio_effect.h>

/* In the order of the ports, which are connected straight to each `value`. Starts zeroed. */
typedef struct control_panel {
    audio_control *controls;
    size_t count;
} control_panel;

/* Fails only for want of memory, and the panel is to be freed even then. */
bool panel_read(control_panel *panel, const LADSPA_Descriptor *plugin, uint32_t rate);
bool panel_set(control_panel *panel, mt_str name, float value, mt_error *error);
void panel_free(control_panel *panel);

#endif
