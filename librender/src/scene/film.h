/* The picture that a frame is drawn on, and its way to the screen. */
#ifndef PAWL_SCENE_FILM_H
#define PAWL_SCENE_FILM_H

#include <pawl/render/scene.h>

#include "gpu.h"

enum { BLOOM_LEVELS = 4 };

typedef struct Sheet {
    GLuint framebuffer, texture;
    int width, height;
} Sheet;

typedef struct Film {
    PawlQuality quality;
    Sheet picture;
    GLuint depth;
    GLuint multisampled, samples; /* at high quality, drawn on in the picture's place */
    Sheet bloom[BLOOM_LEVELS];
} Film;

/* Binds it for drawing, first making it anew if the size or quality has changed. */
void pawl_film_load(Film *film, PawlQuality quality, int width, int height);
void pawl_film_free(Film *film);
/* Adds bloom, maps tones, and stretches the picture over a framebuffer, which it leaves bound. */
void pawl_film_develop(PawlScene *scene, GLuint framebuffer, int width, int height);

#endif
