/* Pictures on the graphics device. Texture coordinate (0, 0) is the picture's top left. */
#ifndef PAWL_RENDER_TEXTURE_H
#define PAWL_RENDER_TEXTURE_H

#include <pawl/render/window.h>

PAWL_BEGIN_DECLS

/* Zeroed, it names no texture. */
typedef struct PawlTexture {
    uint32_t id; /* OpenGL's name */
    int width, height;
} PawlTexture;

typedef enum PawlTextureFlags {
    PAWL_TEXTURE_SRGB = 1,         /* sampling gives linear light */
    PAWL_TEXTURE_REPEAT = 2,       /* otherwise the edge is stretched */
    PAWL_TEXTURE_MIPMAPS = 4,      /* for drawing smaller than its size */
    PAWL_TEXTURE_NEAREST = 8,      /* square texels when enlarged */
    PAWL_TEXTURE_PREMULTIPLY = 16, /* colours are stored multiplied by alpha */
    PAWL_TEXTURE_FACE_ON = 32, /* reads one mipmap instead of blending two: sharper and cheaper */
    /* For a canvas. */
    PAWL_TEXTURE_SPRITE = PAWL_TEXTURE_MIPMAPS | PAWL_TEXTURE_PREMULTIPLY | PAWL_TEXTURE_FACE_ON
} PawlTextureFlags;

/* Returns no texture if memory runs out. A picture too large for the device loses detail, but keeps
 * its `width` and `height`. */
PawlTexture pawl_texture_create(const PawlImage *image, unsigned flags);
/* Black, for pawl_scene_end_in_texture. Returns no texture unless both sides are from 1 to
 * PAWL_MAX_IMAGE_SIDE. */
PawlTexture pawl_texture_create_blank(int width, int height, unsigned flags);
void pawl_texture_destroy(PawlTexture *texture);

/* Textures by file name, each loaded once and owned by the cache. */
typedef struct PawlTextures PawlTextures;

PawlTextures *pawl_textures_create(PawlWindow *window, PawlError *error);
void pawl_textures_destroy(PawlTextures *textures);
/* Destroys the textures that it has given out, so that each is read again when next asked for. */
void pawl_textures_forget(PawlTextures *textures);
/* A file that is absent or unreadable gives one warning, and a chequered stand-in. */
PawlTexture pawl_textures_get(PawlTextures *textures, const char *path, unsigned flags);
/* The same with a stand-in of the caller's choosing, which may be no texture. */
PawlTexture pawl_textures_get_or(PawlTextures *textures, const char *path, unsigned flags,
                                 PawlTexture stand_in);

PAWL_END_DECLS

#endif
