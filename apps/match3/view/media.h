/* Pictures and sounds by name: the campaign's own, or else the game's. */
#ifndef MEDIA_H
#define MEDIA_H

#include <pawl/render.h>

typedef struct Media {
    const PawlHost *host;
    const char *folder; /* of a campaign that is not the game's own, or NULL */
} Media;

/* False if the picture is in neither place. */
bool media_find_picture(const Media *media, const char *file, PawlPath *path);
/* The name to give a layout's painter: `file`, which may be NULL, or the campaign's in `path`. */
const char *media_layout_file(const Media *media, const char *file, PawlPath *path);
PawlTexture media_picture(const Media *media, const char *file);
/* sprites/NAME.png */
PawlTexture media_sprite(const Media *media, const char *name);
PawlTexture media_booster(const Media *media, int booster);

/* Loads what is in sound/ under `folder`, to be played in place of the game's of the same names. */
void media_load_sounds(const Media *media, const char *folder);
bool media_has_sound(const Media *media, const char *name);
void media_play(const Media *media, const char *name);
void media_play_with(const Media *media, const char *name, const PawlPlayDesc *desc);
/* For a sound that need not exist. */
void media_play_or(const Media *media, const char *name, const char *otherwise);
void media_play_music(const Media *media, const char *name);

#endif
