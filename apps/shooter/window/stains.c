#include "stains.h"

#include <pawl/core/hash.h>
#include <pawl/core/random.h>
#include <pawl/game/player.h>

#define LONGEST_DRIP 6.0f /* metres */

static const PawlVec3 blood = {{0.46f, 0.035f, 0.025f}};

static PawlRandom random_at(PawlVec3 place)
{
    return pawl_random_seed(pawl_hash(&place, sizeof place, 0), 0);
}

/* Onto the surface that was struck, or else onto the floor if that is within `drop`. */
static void stain_near(PawlLevelView *view, PawlVec3 at, PawlVec3 normal, float drop,
                       PawlStain stain)
{
    bool in_air = glms_vec3_norm2(normal) == 0;
    stain.from = pawl_vec3_along(at, normal, 0.05f);
    stain.way = in_air ? pawl_vec3(0, -drop, 0) : glms_vec3_scale(normal, -0.4f);
    pawl_level_view_stain(view, &stain);
}

void stain_with_hole(PawlLevelView *view, PawlVec3 at, PawlVec3 normal)
{
    PawlRandom random = random_at(at);
    stain_near(
        view, at, normal, 0,
        (PawlStain){.size = pawl_random_between(&random, 0.17f, 0.25f), .mark = PAWL_MARK_CRACK});
}

void stain_with_soot(PawlLevelView *view, PawlVec3 at, PawlVec3 normal, float radius)
{
    stain_near(view, at, normal, radius / 2,
               (PawlStain){.size = 0.85f * radius,
                           .color = {{0.07f, 0.06f, 0.05f}},
                           .mark = PAWL_MARK_PUFF});
}

void stain_with_slime(PawlLevelView *view, PawlVec3 at, PawlVec3 normal, float radius,
                      PawlVec3 color)
{
    stain_near(view, at, normal, 0,
               (PawlStain){.size = 0.6f * radius,
                           .color = glms_vec3_adds(glms_vec3_scale(color, 0.35f), 0.15f),
                           .fade = 0.25f,
                           .mark = PAWL_MARK_SPLAT,
                           .seconds = 0.15f});
}

void stain_with_cracks(PawlLevelView *view, PawlVec3 feet)
{
    stain_near(view, feet, GLMS_YUP, 0,
               (PawlStain){.size = 4, .fade = 0.35f, .mark = PAWL_MARK_CRACK});
}

/* Blood falls as it flies: on a wall that is near, or else on the floor. */
static void throw_blood(PawlLevelView *view, PawlVec3 from, PawlVec3 way, float size)
{
    PawlStain stain = {.from = from,
                       .way = way,
                       .size = size,
                       .color = blood,
                       .fade = 0.12f,
                       .mark = PAWL_MARK_SPLAT,
                       .seconds = 0.3f};
    if (!pawl_level_view_stain(view, &stain)) {
        stain.way = pawl_vec3(way.x, -3, way.z);
        pawl_level_view_stain(view, &stain);
    }
}

static PawlVec3 scattered(PawlRandom *random, PawlVec3 way, float amount)
{
    for (int axis = 0; axis < 3; axis++) {
        way.raw[axis] += pawl_random_between(random, -amount, amount);
    }
    return way;
}

void stain_with_spatter(PawlLevelView *view, PawlVec3 wound, PawlVec3 way)
{
    PawlRandom random = random_at(wound);
    if (pawl_random_unit(&random) < 0.5f) {
        way = scattered(&random, glms_vec3_scale(way, 2.5f), 0.7f);
        throw_blood(view, wound, way, pawl_random_between(&random, 0.3f, 0.75f));
    }
}

void stain_with_pool(PawlLevelView *view, PawlVec3 body, float size)
{
    stain_near(view, body, GLMS_VEC3_ZERO, LONGEST_DRIP,
               (PawlStain){.size = size, .color = blood, .mark = PAWL_MARK_SPLAT, .seconds = 2.5f});
}

void stain_with_gore(PawlLevelView *view, PawlVec3 body, float height)
{
    enum { SPATTERS = 8 };
    PawlRandom random = random_at(body);
    throw_blood(view, body, pawl_vec3(0, -LONGEST_DRIP, 0), 1.2f * height);
    for (int i = 0; i < SPATTERS; i++) {
        PawlVec3 out = pawl_direction(2 * PAWL_PI * (float)i / SPATTERS, 0);
        PawlVec3 way = scattered(&random, glms_vec3_scale(out, 3), 1.2f);
        throw_blood(view, body, way, pawl_random_between(&random, 0.4f, 1.1f));
    }
}
