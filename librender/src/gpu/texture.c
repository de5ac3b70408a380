#include <pawl/render/texture.h>

#include "geometry/vector.h"
#include "gpu.h"

#include <pawl/core/array.h>

#include <math.h>
#include <string.h>

typedef struct Entry {
    char *path;
    unsigned flags;
    PawlTexture texture; /* none if the file could not be loaded */
} Entry;

struct PawlTextures {
    const PawlAllocator *allocator;
    const PawlLog *log;
    PawlTexture chequers;
    PAWL_ARRAY(Entry) entries;
};

static PawlTexture upload(const PawlImage *image, unsigned flags)
{
    PawlTexture texture = {0, image->width, image->height};
    GLint wrap = flags & PAWL_TEXTURE_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    GLint enlarge = flags & PAWL_TEXTURE_NEAREST ? GL_NEAREST : GL_LINEAR;
    glGenTextures(1, &texture.id);
    glBindTexture(GL_TEXTURE_2D, texture.id);
    glTexImage2D(GL_TEXTURE_2D, 0, flags & PAWL_TEXTURE_SRGB ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarge);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, enlarge);
    if (flags & PAWL_TEXTURE_MIPMAPS) {
        bool face_on = flags & PAWL_TEXTURE_FACE_ON;
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        face_on ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    }
    return texture;
}

static float encode_srgb(float light)
{
    return light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

/* Sampling decodes sRGB, so there it is the decoded light that must be multiplied. */
static void premultiply(PawlImage *image, bool srgb)
{
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i += 4) {
        int alpha = image->pixels[i + 3];
        for (uint8_t *value = image->pixels + i; alpha < 255 && value < image->pixels + i + 3;
             value++) {
            *value = srgb ? lroundf(255 * encode_srgb(decode_srgb(*value / 255.0f) * alpha / 255))
                          : (*value * alpha + 127) / 255;
        }
    }
}

/* In place. An odd last row or column is paired with itself. */
static void halve(PawlImage *image)
{
    PawlImage half = *image;
    half.width = (image->width + 1) / 2;
    half.height = (image->height + 1) / 2;
    for (int y = 0; y < image->height; y += 2) {
        for (int x = 0; x < image->width; x += 2) {
            const uint8_t *upper = pawl_image_pixel(image, x, y);
            const uint8_t *lower = pawl_image_pixel(image, x, y + (y + 1 < image->height));
            int next = x + 1 < image->width ? 4 : 0;
            for (int i = 0; i < 4; i++) {
                pawl_image_pixel(&half, x / 2, y / 2)[i] =
                    (upper[i] + upper[i + next] + lower[i] + lower[i + next] + 2) / 4;
            }
        }
    }
    *image = half;
}

static bool fits(const PawlImage *image, int side)
{
    return image->width <= side && image->height <= side;
}

PawlTexture pawl_texture_create(const PawlImage *image, unsigned flags)
{
    int side = pawl_gl_largest_side();
    if (!(flags & PAWL_TEXTURE_PREMULTIPLY) && fits(image, side)) {
        return upload(image, flags);
    }
    PawlImage copy;
    if (!pawl_image_create(&copy, image->width, image->height, image->allocator, NULL)) {
        return (PawlTexture){0};
    }
    memcpy(copy.pixels, image->pixels, (size_t)image->width * image->height * 4);
    if (flags & PAWL_TEXTURE_PREMULTIPLY) {
        premultiply(&copy, flags & PAWL_TEXTURE_SRGB);
    }
    while (!fits(&copy, side)) {
        halve(&copy);
    }
    PawlTexture texture = {
        .id = upload(&copy, flags).id, .width = image->width, .height = image->height};
    pawl_image_free(&copy);
    return texture;
}

PawlSize pawl_texture_stored_size(PawlTexture texture)
{
    PawlSize size = {texture.width, texture.height};
    for (int side = pawl_gl_largest_side(); size.width > side || size.height > side;) {
        size = (PawlSize){(size.width + 1) / 2, (size.height + 1) / 2};
    }
    return size;
}

TextureDrawing pawl_texture_begin_drawing(PawlTexture texture)
{
    TextureDrawing drawing = {.texture = texture.id};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawing.previous);
    glGenFramebuffers(1, &drawing.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, drawing.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id, 0);
    return drawing;
}

void pawl_texture_end_drawing(const TextureDrawing *drawing)
{
    glBindFramebuffer(GL_FRAMEBUFFER, drawing->previous);
    glDeleteFramebuffers(1, &drawing->framebuffer);
    GLint filter = 0;
    glBindTexture(GL_TEXTURE_2D, drawing->texture);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    if (filter != GL_LINEAR && filter != GL_NEAREST) {
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    pawl_gl_note_texture_change();
}

/* Asked of a framebuffer, since WebGL does not tell a texture's format. */
bool pawl_texture_is_srgb(PawlTexture texture)
{
    GLint encoding = 0;
    TextureDrawing drawing = pawl_texture_begin_drawing(texture);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    pawl_texture_end_drawing(&drawing);
    return encoding == GL_SRGB;
}

PawlTexture pawl_texture_create_blank(int width, int height, unsigned flags)
{
    if (width < 1 || height < 1 || width > PAWL_MAX_IMAGE_SIDE || height > PAWL_MAX_IMAGE_SIDE) {
        return (PawlTexture){0};
    }
    PawlTexture texture = {.width = width, .height = height};
    PawlSize stored = pawl_texture_stored_size(texture);
    texture.id = upload(&(PawlImage){.width = stored.width, .height = stored.height}, flags).id;
    TextureDrawing drawing = pawl_texture_begin_drawing(texture);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    pawl_texture_end_drawing(&drawing);
    return texture;
}

void pawl_texture_destroy(PawlTexture *texture)
{
    pawl_gl_delete_textures(1, &texture->id);
    *texture = (PawlTexture){0};
}

static PawlTexture create_chequers(void)
{
    enum { SIDE = 32 };
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            memset(pixels[y][x], (x < SIDE / 2) == (y < SIDE / 2) ? 190 : 140, 3);
            pixels[y][x][3] = 255;
        }
    }
    return upload(&(PawlImage){SIDE, SIDE, &pixels[0][0][0], NULL},
                  PAWL_TEXTURE_REPEAT | PAWL_TEXTURE_MIPMAPS);
}

PawlTextures *pawl_textures_create(PawlWindow *window, PawlError *error)
{
    PawlTextures *textures = pawl_alloc(pawl_window_allocator(window), 1, sizeof *textures);
    if (!textures) {
        pawl_fail_memory(error);
        return NULL;
    }
    textures->allocator = pawl_window_allocator(window);
    textures->log = pawl_window_log(window);
    textures->chequers = create_chequers();
    return textures;
}

void pawl_textures_forget(PawlTextures *textures)
{
    for (size_t i = 0; i < textures->entries.count; i++) {
        pawl_texture_destroy(&textures->entries.items[i].texture);
        pawl_free(textures->allocator, textures->entries.items[i].path);
    }
    textures->entries.count = 0;
}

void pawl_textures_destroy(PawlTextures *textures)
{
    if (!textures) {
        return;
    }
    pawl_textures_forget(textures);
    pawl_texture_destroy(&textures->chequers);
    pawl_array_free(textures->allocator, &textures->entries);
    pawl_free(textures->allocator, textures);
}

static PawlTexture load(PawlTextures *textures, const char *path, unsigned flags)
{
    Entry entry = {pawl_copy_string(textures->allocator, path), flags};
    if (!entry.path || !pawl_array_reserve(textures->allocator, &textures->entries, 1)) {
        pawl_free(textures->allocator, entry.path);
        return entry.texture;
    }
    PawlImage image;
    PawlError error = {0};
    if (pawl_image_load(&image, path, textures->allocator, &error)) {
        entry.texture = pawl_texture_create(&image, flags);
        pawl_image_free(&image);
    } else {
        pawl_log(textures->log, PAWL_LOG_WARNING, "%s: %s; using a stand-in", path, error.message);
    }
    textures->entries.items[textures->entries.count++] = entry;
    return entry.texture;
}

PawlTexture pawl_textures_get_or(PawlTextures *textures, const char *path, unsigned flags,
                                 PawlTexture stand_in)
{
    for (size_t i = 0; i < textures->entries.count; i++) {
        const Entry *entry = &textures->entries.items[i];
        if ((entry->flags == flags || !entry->texture.id) && strcmp(entry->path, path) == 0) {
            return entry->texture.id ? entry->texture : stand_in;
        }
    }
    PawlTexture texture = load(textures, path, flags);
    return texture.id ? texture : stand_in;
}

PawlTexture pawl_textures_get(PawlTextures *textures, const char *path, unsigned flags)
{
    return pawl_textures_get_or(textures, path, flags, textures->chequers);
}
