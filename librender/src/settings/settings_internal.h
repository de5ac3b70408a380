#ifndef PAWL_RENDER_SETTINGS_INTERNAL_H
#define PAWL_RENDER_SETTINGS_INTERNAL_H

#include <pawl/render/settings.h>

/* Whether pawl_settings_read would find no error in the object. It changes no value. */
bool pawl_settings_check(const PawlSettings *settings, struct json_t *object, PawlError *error);

#endif
