/* The game as a program. */
#ifndef APP_H
#define APP_H

#include "state.h"

/* The host's state is an App. */
PawlHostDesc app_host_desc(void);

#endif
