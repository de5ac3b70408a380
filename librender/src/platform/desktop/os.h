/* What desktops do differently from each other, besides pawl_system_open_url. */
#ifndef PAWL_PLATFORM_DESKTOP_OS_H
#define PAWL_PLATFORM_DESKTOP_OS_H

#include "platform/sound.h"

/* Why no window can be opened, if the environment shows it; otherwise NULL. */
const char *pawl_os_missing_display(void);
/* The default device, or NULL. It prints nothing. */
ALCdevice *pawl_os_open_sound(void);

#endif
