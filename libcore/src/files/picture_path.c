#include <pawl/core/picture_path.h>

#include <string.h>

PawlPath pawl_picture_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot && strcmp(dot, ".png") == 0 && !pawl_path_exists(path)) {
        PawlPath jpeg = pawl_path("%.*s.jpg", (int)(dot - path), path);
        if (pawl_path_exists(jpeg.text)) {
            return jpeg;
        }
    }
    return pawl_path("%s", path);
}
