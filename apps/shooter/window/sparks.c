#include "sparks.h"

#define DECAL_SECONDS 60

static const PawlVec3 fire = {{2.6f, 0.85f, 0.14f}};
static const PawlVec3 ember = {{0.9f, 0.12f, 0.02f}};
static const PawlVec3 venom = {{0.2f, 1.6f, 0.12f}};
static const PawlVec3 smoke = {{0.3f, 0.28f, 0.26f}};
static const PawlVec3 blood = {{0.45f, 0.012f, 0.008f}};

/* clang-format off */

void spark_muzzle_light(PawlEffects *effects, PawlVec3 at)
{
    pawl_effects_flash(effects, &(PawlSceneLight){
        .position = at, .color = {{1, 0.7f, 0.35f}}, .intensity = 5, .range = 9}, 0.09f);
}

void spark_ricochet(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, bool scar)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .direction = normal, .spread = 1.1f, .count = 5, .speed = 5, .gravity = 12,
        .seconds = 0.25f, .size = 0.035f, .color = fire, .glowing = true, .streak = 0.025f});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = pawl_vec3_along(at, normal, 0.08f), .direction = normal, .spread = 0.4f,
        .speed = 0.7f, .drag = 2, .seconds = 0.6f, .size = 0.15f, .end_size = 0.5f,
        .color = smoke, .opacity = 0.6f, .mark = PAWL_MARK_PUFF});
    if (scar) {
        pawl_effects_decal(effects, &(PawlDecal){
            .position = at, .normal = normal, .size = 0.3f, .mark = PAWL_MARK_CRACK}, DECAL_SECONDS);
    }
}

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

void spark_pool_of_blood(PawlEffects *effects, PawlVec3 feet, float size)
{
    pawl_effects_decal(effects, &(PawlDecal){
        .position = feet, .normal = {{0, 1, 0}}, .size = size, .color = {{0.5f, 0.04f, 0.03f}},
        .mark = PAWL_MARK_SPLAT}, DECAL_SECONDS);
}

void spark_trail(PawlEffects *effects, PawlVec3 at, bool spit)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = 0.06f, .speed = 0.3f, .gravity = -0.5f,
        .seconds = spit ? 0.3f : 0.45f, .size = spit ? 0.3f : 0.15f, .end_size = spit ? 0.05f : 0.45f,
        .color = spit ? venom : smoke, .opacity = spit ? 0.5f : 0.2f, .mark = PAWL_MARK_PUFF,
        .glowing = spit});
}

void spark_blast(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, float radius, bool spit)
{
    PawlVec3 heart = pawl_vec3_along(at, normal, 0.12f * radius);
    PawlVec3 color = spit ? venom : fire;
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .radius = 0.15f * radius, .count = spit ? 2 : 5, .speed = 0.3f * radius,
        .gravity = -1.2f, .drag = 1.5f, .seconds = 1.3f, .size = 0.2f * radius,
        .end_size = 0.5f * radius, .color = glms_vec3_scale(smoke, 0.3f), .opacity = 0.6f,
        .mark = PAWL_MARK_PUFF});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .radius = 0.08f * radius, .count = spit ? 4 : 9, .speed = 1.7f * radius,
        .drag = 5, .seconds = 0.5f, .size = 0.4f * radius, .end_size = 0.65f * radius,
        .color = color, .end_color = spit ? glms_vec3_scale(venom, 0.1f) : ember,
        .mark = PAWL_MARK_PUFF, .glowing = true});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = heart, .direction = normal, .spread = 1.5f, .count = spit ? 12 : 30,
        .speed = 2.4f * radius, .gravity = 12, .drag = 1, .seconds = 0.6f, .size = 0.06f,
        .color = color, .glowing = true, .streak = 0.03f});
    pawl_effects_flash(effects, &(PawlSceneLight){
        .position = heart, .color = glms_vec3_scale(color, 0.45f), .intensity = 4 * radius,
        .range = 2.5f * radius}, 0.35f);
    if (glms_vec3_norm2(normal) > 0) {
        pawl_effects_decal(effects, &(PawlDecal){
            .position = at, .normal = normal, .size = 0.7f * radius,
            .color = {{0.1f, 0.1f, 0.08f}}, .mark = PAWL_MARK_PUFF}, DECAL_SECONDS);
    }
}

void spark_rubble(PawlEffects *effects, PawlVec3 at, PawlVec3 size)
{
    float radius = pawl_min(glms_vec3_max(size) / 2, 3);
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = radius, .count = 12 + (uint32_t)(24 * radius), .speed = 3,
        .gravity = 14, .seconds = 0.9f, .size = 0.14f, .end_size = 0.08f, .color = smoke,
        .mark = PAWL_MARK_DISC});
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = radius, .count = 8, .speed = 0.8f, .drag = 2, .seconds = 1.2f,
        .size = 0.6f * radius, .end_size = 1.4f * radius, .color = smoke, .opacity = 0.5f,
        .mark = PAWL_MARK_PUFF});
}

void spark_glitter(PawlEffects *effects, PawlVec3 at, PawlVec3 color, float radius)
{
    pawl_effects_spray(effects, &(PawlSpray){
        .position = at, .radius = radius, .count = (uint32_t)(50 * radius), .speed = 1.2f,
        .gravity = -3, .drag = 2, .seconds = 0.6f, .size = 0.3f * radius, .end_size = 0.02f,
        .color = color, .mark = PAWL_MARK_STAR, .glowing = true});
}

/* clang-format on */
