#include "sparks.h"

#include <pawl/game/player.h>

static const PawlVec3 up = {{0, 1, 0}};
static const PawlVec3 fire = {{2.6f, 0.85f, 0.14f}};
static const PawlVec3 ember = {{0.9f, 0.12f, 0.02f}};
static const PawlVec3 smoke = {{0.3f, 0.28f, 0.26f}};
static const PawlVec3 blood = {{0.45f, 0.012f, 0.008f}};
static const PawlVec3 foam = {{0.75f, 0.85f, 0.9f}};
static const PawlVec3 spirit = {{0.04f, 0.32f, 1.9f}};
static const PawlVec3 magic = {{0.6f, 0.04f, 1.9f}};

static void flash(PawlEffects *effects, PawlVec3 at, PawlVec3 color, float range, float seconds)
{
    const PawlSceneLight light = {
        .position = at, .color = color, .intensity = 0.7f * range, .range = range};
    pawl_effects_flash(effects, &light, seconds);
}

/* Sends the spray out from its position along the floor, `rays` ways. */
static void spray_around(PawlEffects *effects, PawlSpray spray, int rays, float radius)
{
    const PawlVec3 centre = spray.position;
    for (int i = 0; i < rays; i++) {
        spray.direction = pawl_direction(2 * PAWL_PI * (float)i / (float)rays, 0.1f);
        spray.position = pawl_vec3_along(centre, spray.direction, radius);
        pawl_effects_spray(effects, &spray);
    }
}

/* clang-format off */

/* Rays -----------------------------------------------------------------------------------------*/

void spark_muzzle_light(PawlEffects *effects, PawlVec3 at)
{
    flash(effects, at, pawl_vec3(0.8f, 0.56f, 0.28f), 9, 0.09f);
}

void spark_muzzle_flash(PawlEffects *effects, PawlVec3 at)
{
    spark_muzzle_light(effects, at);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .count = 2, .seconds = 0.1f, .size = 0.7f, .color = fire,
        .mark = PAWL_MARK_STAR, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .speed = 0.3f, .gravity = -0.6f, .seconds = 0.9f, .size = 0.2f,
        .end_size = 0.7f, .color = smoke, .opacity = 0.5f, .mark = PAWL_MARK_PUFF});
}

void spark_tracer(PawlEffects *effects, PawlVec3 from, PawlVec3 to)
{
    float length = glms_vec3_distance(from, to);
    pawl_effects_beam(effects, &(PawlBillboard){
        .position = glms_vec3_lerp(from, to, pawl_min(0.8f / length, 0.5f)), .size = 0.03f,
        .color = {{2.2f, 1.3f, 0.45f}}, .glowing = true}, to, 0.09f);
}

void spark_beam(PawlEffects *effects, PawlVec3 from, PawlVec3 to, PawlVec3 color)
{
    enum { MOTES = 90 };
    PawlVec3 halo = glms_vec3_mul(glms_vec3_mul(color, color), pawl_vec3(1.8f, 0.9f, 0.3f));
    pawl_effects_beam(effects, &(PawlBillboard){
        .position = from, .size = 0.07f, .color = glms_vec3_scale(color, 7), .glowing = true},
        to, 1.1f);
    pawl_effects_beam(effects, &(PawlBillboard){
        .position = from, .size = 0.3f, .color = halo, .glowing = true}, to, 0.8f);
    float length = glms_vec3_distance(from, to);
    /* A corkscrew of motes, ever further apart, hangs where it was. */
    PawlTransform line = pawl_transform_facing(from, glms_vec3_sub(to, from));
    for (int i = 0; i < MOTES; i++) {
        float along = 0.4f + 0.1f * (float)i + 0.004f * (float)(i * i);
        PawlVec3 out = pawl_transform_roll(line, 0.7f * (float)i).x;
        if (along < length) {
            pawl_effects_spray(effects, &(PawlSpray){
                .position = pawl_vec3_along(pawl_vec3_along(from, line.z, -along), out, 0.06f),
                .direction = out, .speed = 0.3f, .drag = 1.5f, .seconds = 1.2f,
                .size = 0.04f + 0.004f * along, .color = glms_vec3_scale(halo, 2), .glowing = true});
        }
    }
    PawlVec3 end = pawl_vec3_along(to, line.z, 0.25f);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = end, .count = 2, .seconds = 0.4f, .size = 1.6f, .end_size = 0.4f,
        .color = glms_vec3_scale(halo, 2), .mark = PAWL_MARK_STAR, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = end, .direction = line.z, .spread = 1.3f, .count = 22, .speed = 5, .gravity = 10,
        .seconds = 0.7f, .size = 0.05f, .color = fire, .glowing = true, .streak = 0.03f});
    flash(effects, end, color, 8, 0.6f);
}

void spark_ricochet(PawlEffects *effects, PawlVec3 at, PawlVec3 normal)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .direction = normal, .spread = 1.1f, .count = 5, .speed = 5, .gravity = 12,
        .seconds = 0.25f, .size = 0.035f, .color = fire, .glowing = true, .streak = 0.025f});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = pawl_vec3_along(at, normal, 0.08f), .direction = normal, .spread = 0.4f,
        .speed = 0.7f, .drag = 2, .seconds = 0.6f, .size = 0.15f, .end_size = 0.5f,
        .color = smoke, .opacity = 0.6f, .mark = PAWL_MARK_PUFF});
}

/* Projectiles ----------------------------------------------------------------------------------*/

void spark_smoke_trail(PawlEffects *effects, PawlVec3 at)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = 0.06f, .speed = 0.3f, .gravity = -0.5f, .seconds = 0.45f,
        .size = 0.15f, .end_size = 0.45f, .color = smoke, .opacity = 0.2f, .mark = PAWL_MARK_PUFF});
}

void spark_glowing_trail(PawlEffects *effects, PawlVec3 at, PawlVec3 color, float size)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = 0.06f, .speed = 0.3f, .gravity = -0.5f, .seconds = 0.3f,
        .size = 0.4f * size, .end_size = 0.05f, .color = glms_vec3_scale(color, 1.8f),
        .opacity = 0.55f, .mark = PAWL_MARK_PUFF, .glowing = true});
}

void spark_fuse(PawlEffects *effects, PawlVec3 at, float seconds_left)
{
    bool soon = seconds_left < 0.6f;
    at.y += 0.06f;
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .direction = up, .spread = 1.2f, .count = soon ? 3 : 1,
        .speed = soon ? 3.5f : 1.5f, .gravity = 6, .seconds = 0.4f, .size = 0.045f, .color = fire,
        .end_color = ember, .glowing = true, .streak = 0.03f});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .speed = 0.15f, .gravity = -1.2f, .seconds = 0.7f, .size = 0.1f,
        .end_size = 0.35f, .color = smoke, .opacity = 0.3f, .mark = PAWL_MARK_PUFF});
}

void spark_explosion(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, float radius)
{
    PawlVec3 heart = pawl_vec3_along(at, normal, 0.12f * radius);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .radius = 0.15f * radius, .count = 5, .speed = 0.3f * radius,
        .gravity = -1.2f, .drag = 1.5f, .seconds = 1.3f, .size = 0.2f * radius,
        .end_size = 0.5f * radius, .color = glms_vec3_scale(smoke, 0.3f), .opacity = 0.6f,
        .mark = PAWL_MARK_PUFF});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .radius = 0.08f * radius, .count = 9, .speed = 1.7f * radius, .drag = 5,
        .seconds = 0.5f, .size = 0.4f * radius, .end_size = 0.65f * radius, .color = fire,
        .end_color = ember, .mark = PAWL_MARK_PUFF, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .direction = normal, .spread = 1.5f, .count = 30, .speed = 2.4f * radius,
        .gravity = 12, .drag = 1, .seconds = 0.6f, .size = 0.06f, .color = fire, .glowing = true,
        .streak = 0.03f});
    flash(effects, heart, fire, 2.5f * radius, 0.35f);
}

void spark_burst(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, float radius, PawlVec3 color)
{
    PawlVec3 heart = pawl_vec3_along(at, normal, 0.12f * radius);
    PawlVec3 bright = glms_vec3_scale(color, 1.8f);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .radius = 0.08f * radius, .count = 4, .speed = 1.7f * radius, .drag = 5,
        .seconds = 0.45f, .size = 0.4f * radius, .end_size = 0.65f * radius, .color = bright,
        .end_color = glms_vec3_scale(color, 0.15f), .mark = PAWL_MARK_PUFF, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .direction = normal, .spread = 1.5f, .count = 16, .speed = 2.4f * radius,
        .gravity = 12, .drag = 1, .seconds = 0.6f, .size = 0.07f, .color = bright, .glowing = true,
        .streak = 0.03f});
    flash(effects, heart, bright, 2.5f * radius, 0.35f);
}

/* Bodies ---------------------------------------------------------------------------------------*/

void spark_blood(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, uint32_t drops)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .direction = normal, .spread = 1.3f, .count = drops, .speed = 2.8f,
        .gravity = 11, .seconds = 0.5f, .size = 0.045f, .end_size = 0.025f, .color = blood,
        .mark = PAWL_MARK_DISC, .streak = 0.02f});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = pawl_vec3_along(at, normal, 0.1f), .seconds = 0.25f, .size = 0.25f,
        .end_size = 0.6f, .color = blood, .opacity = 0.85f, .mark = PAWL_MARK_SPLAT});
}

void spark_gore(PawlEffects *effects, PawlVec3 at, float height)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .direction = up, .spread = 1.7f, .radius = 0.2f * height, .count = 60,
        .speed = 5, .gravity = 14, .seconds = 0.85f, .size = 0.07f, .end_size = 0.035f,
        .color = blood, .mark = PAWL_MARK_DISC, .streak = 0.025f});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = 0.25f * height, .count = 5, .speed = 2, .drag = 4, .gravity = 2,
        .seconds = 0.55f, .size = 0.3f * height, .end_size = 0.75f * height, .color = blood,
        .opacity = 0.7f, .mark = PAWL_MARK_PUFF});
}

void spark_burning(PawlEffects *effects, PawlVec3 at, float radius)
{
    spray_around(effects, (PawlSpray){
        .position = pawl_vec3_along(at, up, -0.3f), .radius = 0.4f, .gravity = -5, .seconds = 0.65f,
        .size = 0.9f, .end_size = 0.35f, .color = fire, .end_color = ember, .mark = PAWL_MARK_FLAME,
        .glowing = true}, 10, radius + 0.15f);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = pawl_vec3_along(at, up, 0.8f), .radius = 0.3f, .count = 2, .gravity = -1.8f,
        .seconds = 1.1f, .size = 0.5f, .end_size = 1.1f, .color = glms_vec3_scale(smoke, 0.3f),
        .opacity = 0.5f, .mark = PAWL_MARK_PUFF});
}

void spark_dust(PawlEffects *effects, PawlVec3 feet, float radius)
{
    spray_around(effects, (PawlSpray){
        .position = pawl_vec3_along(feet, up, 0.2f * radius), .speed = 3 * radius, .drag = 3,
        .seconds = 0.7f, .size = 0.5f * radius, .end_size = radius, .color = smoke, .opacity = 0.5f,
        .mark = PAWL_MARK_PUFF}, 9, radius / 2);
}

void spark_slam(PawlEffects *effects, PawlVec3 feet)
{
    spark_dust(effects, feet, 1.8f);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = feet, .direction = up, .spread = 1, .radius = 1.4f, .count = 40, .speed = 7,
        .gravity = 16, .seconds = 0.8f, .size = 0.08f, .color = spirit, .glowing = true,
        .streak = 0.04f});
    flash(effects, pawl_vec3_along(feet, up, 0.8f), spirit, 10, 0.4f);
}

void spark_spirit(PawlEffects *effects, PawlVec3 feet, float radius, float height, float angle)
{
    PawlVec3 side = pawl_vec3_along(feet, pawl_direction(angle, 0), radius);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = pawl_vec3_along(side, up, 0.15f * height), .direction = up, .spread = 0.3f,
        .radius = radius / 2, .speed = 1.5f, .gravity = -6, .seconds = 0.9f, .size = 1.2f * radius,
        .end_size = 0.2f * radius, .color = spirit, .opacity = 0.7f, .mark = PAWL_MARK_FLAME,
        .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = pawl_vec3_along(feet, up, 0.4f * height), .direction = up, .spread = 0.8f,
        .radius = radius, .count = 2, .speed = 6, .gravity = -3, .seconds = 0.9f, .size = 0.08f,
        .color = spirit, .glowing = true, .streak = 0.08f});
}

void spark_spirit_burst(PawlEffects *effects, PawlVec3 at, float size)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .seconds = 0.55f, .size = 0.5f * size, .end_size = 3 * size, .color = spirit,
        .opacity = 0.8f, .mark = PAWL_MARK_RING, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .seconds = 0.4f, .size = 2 * size, .end_size = size, .color = spirit,
        .mark = PAWL_MARK_STAR, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .count = 120, .speed = 4 * size, .drag = 2, .gravity = -1, .seconds = 1.4f,
        .size = 0.1f, .color = spirit, .glowing = true, .streak = 0.08f});
    flash(effects, at, spirit, 5 * size, 0.9f);
}

/* The world ------------------------------------------------------------------------------------*/

void spark_splash(PawlEffects *effects, PawlVec3 surface, float size)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = surface, .direction = up, .spread = 0.55f * size, .radius = 0.4f * size,
        .count = 8 + (uint32_t)(40 * size), .speed = 3 + 1.5f * size, .gravity = 13, .seconds = 0.6f,
        .size = 0.05f, .end_size = 0.025f, .color = foam, .opacity = 0.8f, .mark = PAWL_MARK_DISC,
        .streak = 0.03f});
    spray_around(effects, (PawlSpray){
        .position = surface, .speed = 2 * size, .drag = 3, .seconds = 0.5f, .size = 0.5f * size,
        .end_size = 0.9f * size, .color = foam, .opacity = 0.45f, .mark = PAWL_MARK_PUFF},
        6, 0.3f * size);
}

void spark_molten_splash(PawlEffects *effects, PawlVec3 surface, float size)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = surface, .direction = up, .spread = 0.7f, .radius = 0.4f * size,
        .count = 6 + (uint32_t)(30 * size), .speed = 2.5f + 1.5f * size, .gravity = 11,
        .seconds = 0.7f, .size = 0.09f, .end_size = 0.04f, .color = fire, .end_color = ember,
        .mark = PAWL_MARK_DISC, .glowing = true, .streak = 0.02f});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = surface, .count = 2, .radius = 0.3f * size, .gravity = -2, .seconds = 1,
        .size = 0.6f * size, .end_size = 1.4f * size, .color = glms_vec3_scale(smoke, 0.3f),
        .opacity = 0.6f, .mark = PAWL_MARK_PUFF});
}

void spark_rubble(PawlEffects *effects, PawlVec3 at, PawlVec3 size, float speed)
{
    float radius = pawl_min(glms_vec3_max(size) / 2, 3);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = radius, .count = 12 + (uint32_t)(24 * radius), .speed = speed,
        .gravity = 14, .seconds = 0.9f, .size = 0.14f, .end_size = 0.08f, .color = smoke,
        .mark = PAWL_MARK_DISC});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = radius, .count = 8, .speed = 0.8f, .drag = 2, .seconds = 1.2f,
        .size = 0.6f * radius, .end_size = 1.4f * radius, .color = smoke, .opacity = 0.5f,
        .mark = PAWL_MARK_PUFF});
}

static void spray_stars(PawlEffects *effects, PawlVec3 at, PawlVec3 color, float radius)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = radius, .count = (uint32_t)(50 * radius), .speed = 1.2f,
        .gravity = -3, .drag = 2, .seconds = 0.6f, .size = 0.3f * radius, .end_size = 0.02f,
        .color = color, .mark = PAWL_MARK_STAR, .glowing = true});
}

void spark_glitter(PawlEffects *effects, PawlVec3 at, float radius)
{
    spray_stars(effects, at, pawl_vec3(2, 1.6f, 0.7f), radius);
}

void spark_arrival(PawlEffects *effects, PawlVec3 at)
{
    spray_stars(effects, at, magic, 0.9f);
    pawl_effects_beam(effects, &(PawlBillboard){
        .position = pawl_vec3_along(at, up, -0.8f), .size = 1.3f, .color = magic, .glowing = true},
        pawl_vec3_along(at, up, 1.3f), 0.45f);
    flash(effects, at, glms_vec3_scale(magic, 0.4f), 6, 0.45f);
}

void spark_tether(PawlEffects *effects, PawlVec3 from, PawlVec3 to)
{
    pawl_effects_beam(effects, &(PawlBillboard){
        .position = from, .size = 0.25f, .color = magic, .glowing = true}, to, 0.6f);
}

/* Tells ----------------------------------------------------------------------------------------*/

void draw_glint(PawlScene *scene, PawlVec3 at, PawlVec3 color, float size, float progress)
{
    pawl_scene_draw_billboard(scene, &(PawlBillboard){
        .position = at, .size = size * (0.35f + 0.65f * progress), .angle = 4 * progress,
        .color = glms_vec3_scale(color, 2 + 2 * progress), .mark = PAWL_MARK_STAR, .glowing = true});
}

/* A ring closes on the glint at the moment of the strike. */
void draw_gathering_light(PawlScene *scene, PawlVec3 at, PawlVec3 color, float size, float progress)
{
    draw_glint(scene, at, color, size, progress);
    pawl_scene_draw_billboard(scene, &(PawlBillboard){
        .position = at, .size = size * (2 - 1.6f * progress), .color = glms_vec3_scale(color, 2),
        .fade = 0.55f - 0.4f * progress, .mark = PAWL_MARK_RING, .glowing = true});
}

static void draw_ring_of_flames(PawlScene *scene, PawlVec3 centre, float radius, float turn,
                                PawlBillboard flame)
{
    enum { FLAMES = 20 };
    flame.mark = PAWL_MARK_FLAME;
    flame.glowing = true;
    for (int i = 0; i < FLAMES; i++) {
        PawlVec3 out = pawl_direction(turn + 2 * PAWL_PI * (float)i / FLAMES, 0);
        flame.position = pawl_vec3_along(pawl_vec3_along(centre, out, radius), up, 0.4f * flame.size);
        pawl_scene_draw_billboard(scene, &flame);
    }
}

/* The shock wave, run backwards. */
void draw_gathering_shock(PawlScene *scene, PawlVec3 feet, float radius, float progress)
{
    draw_ring_of_flames(scene, feet, radius + 2.5f * (1 - progress), 0, (PawlBillboard){
        .size = 0.5f + 0.7f * progress, .color = spirit, .fade = 0.3f * (1 - progress)});
}

void draw_summoning(PawlScene *scene, PawlVec3 feet, float radius, float progress)
{
    draw_ring_of_flames(scene, feet, radius, 2 * progress, (PawlBillboard){
        .size = 0.5f + 1.2f * progress, .color = magic, .fade = 0.45f - 0.25f * progress});
}

/* clang-format on */
