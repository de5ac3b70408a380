/* Content names a picture NAME.png, and a game may ship it as NAME.jpg to be smaller. */
#ifndef PAWL_CORE_PICTURE_PATH_H
#define PAWL_CORE_PICTURE_PATH_H

#include <pawl/core/path.h>

PAWL_BEGIN_DECLS

/* NAME.jpg if `path` is NAME.png and only the former exists; otherwise `path`. */
PawlPath pawl_picture_path(const char *path);

PAWL_END_DECLS

#endif
