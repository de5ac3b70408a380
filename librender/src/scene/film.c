#include "scene_internal.h"

#define BLOOM_THRESHOLD 1.0f

static Sheet create_sheet(GLenum format, int width, int height)
{
    Sheet sheet = {0, pawl_plain_texture(format, width, height, NULL), width, height};
    glGenFramebuffers(1, &sheet.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet.texture, 0);
    return sheet;
}

static void destroy_sheet(Sheet *sheet)
{
    glDeleteFramebuffers(1, &sheet->framebuffer);
    glDeleteTextures(1, &sheet->texture);
}

static GLuint attach_buffer(const Film *film, GLenum attachment, GLenum format)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, film->multisampled ? 4 : 0, format,
                                     film->picture.width, film->picture.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

void pawl_film_free(Film *film)
{
    destroy_sheet(&film->picture);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        destroy_sheet(&film->bloom[level]);
    }
    glDeleteFramebuffers(1, &film->multisampled);
    glDeleteRenderbuffers(1, &film->samples);
    glDeleteRenderbuffers(1, &film->depth);
    *film = (Film){0};
}

static void create_film(Film *film, PawlQuality quality, int width, int height)
{
    film->quality = quality;
    bool hdr = quality != PAWL_QUALITY_LOW;
    for (int level = 0; hdr && level < BLOOM_LEVELS; level++) {
        film->bloom[level] =
            create_sheet(GL_RGBA16F, (width >> (level + 2)) + 1, (height >> (level + 2)) + 1);
    }
    film->picture = create_sheet(hdr ? GL_RGBA16F : GL_RGBA8, width, height);
    if (quality == PAWL_QUALITY_HIGH) {
        glGenFramebuffers(1, &film->multisampled);
        glBindFramebuffer(GL_FRAMEBUFFER, film->multisampled);
        film->samples = attach_buffer(film, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
    }
    film->depth = attach_buffer(film, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
}

void pawl_film_load(Film *film, PawlQuality quality, int width, int height)
{
    if (film->quality != quality || film->picture.width != width ||
        film->picture.height != height) {
        pawl_film_free(film);
        create_film(film, quality, width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER,
                      film->multisampled ? film->multisampled : film->picture.framebuffer);
    glViewport(0, 0, width, height);
}

static void copy_picture(const Film *film, GLuint from, GLuint to, int width, int height)
{
    bool stretched = width != film->picture.width || height != film->picture.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, film->picture.width, film->picture.height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT, stretched ? GL_LINEAR : GL_NEAREST);
}

static void blur(PawlScene *scene, const Sheet *from, const Sheet *to, float threshold)
{
    const Program *program = pawl_scene_use(scene, PROGRAM_BLUR, &scene->view);
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
    bind_texture(UNIT_ALBEDO, from->texture);
    float apart = from->width > to->width ? 1 : 0.6f;
    glUniform4f(program->at[U_EXTRA], apart / from->width, apart / from->height, threshold, 0);
    pawl_scene_cover(scene);
}

/* Bright light is blurred down through ever smaller sheets, which are then added back up. */
static void gather_bloom(PawlScene *scene)
{
    Film *film = &scene->film;
    blur(scene, &film->picture, &film->bloom[0], BLOOM_THRESHOLD);
    for (int level = 1; level < BLOOM_LEVELS; level++) {
        blur(scene, &film->bloom[level - 1], &film->bloom[level], 0);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        blur(scene, &film->bloom[level], &film->bloom[level - 1], 0);
    }
    glDisable(GL_BLEND);
}

void pawl_film_develop(PawlScene *scene, GLuint framebuffer, int width, int height)
{
    Film *film = &scene->film;
    if (film->multisampled) {
        copy_picture(film, film->multisampled, film->picture.framebuffer, film->picture.width,
                     film->picture.height);
    }
    if (film->quality == PAWL_QUALITY_LOW) {
        copy_picture(film, film->picture.framebuffer, framebuffer, width, height);
    } else {
        gather_bloom(scene);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    if (film->quality != PAWL_QUALITY_LOW) {
        pawl_scene_use(scene, PROGRAM_DEVELOP, &scene->view);
        bind_texture(UNIT_SURFACE, film->bloom[0].texture);
        bind_texture(UNIT_ALBEDO, film->picture.texture);
        pawl_scene_cover(scene);
    }
}
