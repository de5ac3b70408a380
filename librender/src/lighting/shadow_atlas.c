#include "shadow_atlas.h"

enum { VIEWS_BEFORE_FREEING = 512 };

static void free_atlas(ShadowAtlas *atlas)
{
    glDeleteFramebuffers(1, &atlas->framebuffer);
    glDeleteTextures(1, &atlas->texture);
    *atlas = (ShadowAtlas){0};
}

static bool allocate_atlas(ShadowAtlas *atlas)
{
    atlas->texture = pawl_plain_texture(GL_DEPTH_COMPONENT24, SHADOW_WIDTH, SHADOW_HEIGHT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
    GLint previous = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &previous);
    glGenFramebuffers(1, &atlas->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, atlas->texture, 0);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, previous);
    if (!complete) {
        free_atlas(atlas);
    }
    return complete;
}

bool pawl_shadow_atlases_init(ShadowAtlases *atlases, PawlError *error)
{
    *atlases = (ShadowAtlases){0};
    return allocate_atlas(&atlases->items[0]) ||
           pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the graphics device cannot draw shadows");
}

void pawl_shadow_atlases_free(ShadowAtlases *atlases)
{
    for (size_t i = 0; i < MAX_SHADOW_ATLASES; i++) {
        free_atlas(&atlases->items[i]);
    }
}

/* Rectangles may move or grow, so they need only share most of their joint area. */
static bool same_view(ViewKey first, ViewKey second)
{
    PawlRect a = first.area;
    PawlRect b = second.area;
    float shared = pawl_max(pawl_min(a.x + a.w, b.x + b.w) - pawl_max(a.x, b.x), 0) *
                   pawl_max(pawl_min(a.y + a.h, b.y + b.h) - pawl_max(a.y, b.y), 0);
    return first.texture == second.texture && shared > 0.6f * (a.w * a.h + b.w * b.h - shared);
}

static size_t find_atlas(ShadowAtlases *atlases, ViewKey view)
{
    for (size_t i = 0; i < MAX_SHADOW_ATLASES; i++) {
        if (atlases->items[i].last_used && same_view(atlases->items[i].view, view)) {
            return i;
        }
    }
    for (size_t i = 0; i < MAX_SHADOW_ATLASES; i++) {
        ShadowAtlas *atlas = &atlases->items[i];
        if (!atlas->last_used && (atlas->texture || allocate_atlas(atlas))) {
            return i;
        }
    }
    return atlases->current;
}

ShadowAtlas *pawl_shadow_atlases_choose(ShadowAtlases *atlases, ViewKey view)
{
    atlases->current = find_atlas(atlases, view);
    ShadowAtlas *chosen = &atlases->items[atlases->current];
    chosen->view = view;
    chosen->last_used = ++atlases->views;
    for (size_t i = 0; i < MAX_SHADOW_ATLASES; i++) {
        ShadowAtlas *atlas = &atlases->items[i];
        if (atlas->last_used && atlases->views - atlas->last_used > VIEWS_BEFORE_FREEING) {
            free_atlas(atlas);
        }
    }
    return chosen;
}

/* The nearest lamps get slots. The first pass gives each its old one, whose maps may still be
 * valid. */
void pawl_shadows_assign_slots(ShadowAtlas *shadows, Lights *lights)
{
    for (int slot = 0; slot < SHADOW_SLOTS; slot++) {
        shadows->slots[slot].taken = false;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0, lamps = 0; i < lights->list.count && lamps < SHADOW_SLOTS; i++) {
            Light *light = &lights->list.items[i];
            if (!light->casts_shadow || light->directional) {
                continue;
            }
            lamps++;
            for (int slot = 0; slot < SHADOW_SLOTS && light->shadow_map == NO_SHADOW_MAP; slot++) {
                ShadowSlot *place = &shadows->slots[slot];
                if (!place->taken && (pass == 1 || place->key == light->key)) {
                    place->taken = true;
                    place->key = light->key;
                    light->shadow_map = slot;
                }
            }
        }
    }
}

PawlVec2 pawl_shadow_corner(int slot)
{
    int row = slot / 2;
    return pawl_vec2(slot % 2 * 6 * LAMP_SHADOW_SIDE, row * LAMP_SHADOW_SIDE);
}

bool pawl_shadows_cover(const ShadowAtlas *shadows, const Light *light, PawlBounds bounds)
{
    if (light->shadow_map != SUN_SHADOW_MAP) {
        return !light->casts_shadow || light->shadow_map != NO_SHADOW_MAP;
    }
    for (size_t i = 0; i < PAWL_COUNT(shadows->sun.planes); i++) {
        Plane plane = shadows->sun.planes[i];
        if (plane_distance(plane, bounds_furthest(bounds, plane.normal)) > -0.5f) {
            return false;
        }
    }
    return true;
}
