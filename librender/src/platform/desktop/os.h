/* What desktops do differently from each other, besides most of platform/system.h. */
#ifndef PAWL_PLATFORM_DESKTOP_OS_H
#define PAWL_PLATFORM_DESKTOP_OS_H

#include "platform/sound.h"

/* Why no window can be opened, if the environment shows it; otherwise NULL. */
const char *pawl_os_missing_display(void);
/* Whether programs are expected to make their windows larger on a dense screen. */
bool pawl_os_scales_windows(void);
/* The default device, or NULL. It prints nothing. */
ALCdevice *pawl_os_open_sound(void);

#endif
