/* The mariner's settings as JSON, in a camera's "chart". */
#ifndef OBC_HOST_FRAMES_CHART_KEYS_H
#define OBC_HOST_FRAMES_CHART_KEYS_H

#include "host/codec/json.h"
#include "host/frames/frame_spec.h"

/* Overrides each setting that the object has. */
bool obc_chart_keys_read(obc_json_object object, obc_frame_spec *spec);

/* Gives all the keys. */
cJSON *obc_chart_keys_json(const obc_chart_settings *settings);

#endif
