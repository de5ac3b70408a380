/* Choosing how an entity looks. */
#include "view_internal.h"

#include <pawl/game/standard.h>
#include <pawl/physics/query.h>

#include <string.h>

/* NULL if memory has run out, and then the prop is not drawn. */
static const PawlMesh *mesh_for(PawlLevelView *view, PropShape shape)
{
    for (size_t i = 0; i < view->meshes.count; i++) {
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs a second mesh */
        if (memcmp(&view->meshes.items[i].shape, &shape, sizeof shape) == 0) {
            return view->meshes.items[i].mesh;
        }
    }
    if (!pawl_array_reserve(view->allocator, &view->meshes, 1)) {
        return NULL;
    }
    PawlMeshBuilder builder = pawl_mesh_builder(view->allocator);
    pawl_prop_build(&builder, &shape);
    CachedMesh cached = {shape, pawl_mesh_create(view->desc.scene, &builder, NULL)};
    pawl_mesh_builder_free(&builder);
    view->meshes.items[view->meshes.count++] = cached;
    return cached.mesh;
}

const PawlModel *pawl_level_view_model(PawlLevelView *view, const char *name)
{
    for (size_t i = 0; i < view->models.count; i++) {
        if (strcmp(view->models.items[i].name, name) == 0) {
            return view->models.items[i].model;
        }
    }
    if (!pawl_array_reserve(view->allocator, &view->models, 1)) {
        return NULL;
    }
    AssetPath path = pawl_level_view_find(view, name);
    const PawlModelDesc desc = {.confine_to =
                                    view->level->from_peer ? view->fallback_folder : NULL};
    CachedModel cached = {name, pawl_model_load_as(view->desc.scene, path.text, &desc)};
    view->models.items[view->models.count++] = cached;
    return cached.model;
}

/* A level of version 1 keeps its models still. */
static int32_t clip_for(const PawlLevelView *view, const PawlModel *model,
                        const PawlValue *properties)
{
    const PawlModelData *data = pawl_model_data(model);
    const char *name = pawl_value_string(properties, "animation", NULL);
    if (view->level->version < 2 || pawl_model_is_stand_in(model) ||
        (name && strcmp(name, "none") == 0)) {
        return -1;
    }
    int32_t clip = pawl_model_data_clip(data, name ? name : "idle");
    if (name && clip < 0) {
        pawl_log(&pawl_sim_desc(view->desc.sim)->log, PAWL_LOG_WARNING,
                 "%s has no animation \"%s\"", pawl_value_string(properties, "model", ""), name);
    }
    return name || clip >= 0 ? clip : pawl_model_data_clip(data, "#0");
}

/* The offset to the nearest brush along an axis, within that axis's reach. A fixture's yaw is
 * ignored, because levels differ in what they mean by it. */
static PawlVec3 find_support(const PawlSim *sim, PawlVec3 centre, float up, float down)
{
    const PawlVec3 ways[] = {{{1.4f, 0, 0}},  {{-1.4f, 0, 0}}, {{0, 0, 1.4f}},
                             {{0, 0, -1.4f}}, {{0, up, 0}},    {{0, -down, 0}}};
    PawlVec3 support = {{0, 0, 0}};
    float least = 2;
    for (size_t i = 0; i < PAWL_COUNT(ways); i++) {
        PawlHit hit;
        if (pawl_physics_ray(pawl_sim_physics(sim), centre, ways[i],
                             &(PawlFilter){.accept = pawl_accept_statics}, &hit) &&
            hit.fraction < least) {
            least = hit.fraction;
            support = glms_vec3_scale(ways[i], hit.fraction);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        support.raw[axis] =
            roundf(support.raw[axis] * 50) / 50 + 0.0f; /* so that meshes are shared */
    }
    return support;
}

static void choose_fixture(const PawlLevelView *view, const PawlView *entity,
                           const PawlLightFixture *fixture, PropShape *shape, Prop *prop)
{
    PawlVec3 size = entity->size;
    bool flat = 4 * glms_vec3_min(size) <
                size.x + size.y + size.z - glms_vec3_min(size) - glms_vec3_max(size);
    shape->style = flat ? PROP_PANE : fixture->glow == PAWL_GLOW_FLAME ? PROP_FLAME : PROP_LANTERN;
    if (!flat) {
        shape->support = find_support(view->desc.sim, entity->pose.position,
                                      shape->style == PROP_FLAME ? 0 : 8, 3);
    }
    const PawlLevelLight *light = pawl_fixture_light(view->desc.sim, entity->entity);
    PawlVec3 color = light ? light->color : pawl_vec3(1, 0.7f, 0.35f);
    prop->color = pawl_value_vec3(&entity->def->properties, "color", color);
}

static void choose_style(const PawlLevelView *view, const PawlView *entity, PropShape *shape,
                         Prop *prop)
{
    const PawlSim *sim = view->desc.sim;
    const PawlValue *properties = pawl_entity_properties(sim, entity->entity);
    const PawlLightFixture *fixture = pawl_get(sim, entity->entity, &pawl_light_fixture_component);
    if (fixture && entity->def) {
        choose_fixture(view, entity, fixture, shape, prop);
    } else if (pawl_get(sim, entity->entity, &pawl_key_component)) {
        shape->style = PROP_KEY;
        prop->color = pawl_key_tint(pawl_value_string(properties, "color", ""));
    } else if (pawl_get(sim, entity->entity, &pawl_exit_component)) {
        shape->style = PROP_EXIT;
        prop->color = pawl_value_vec3(properties, "tint", pawl_vec3(0.2f, 1, 0.5f));
    } else if (pawl_get(sim, entity->entity, &pawl_relay_component)) {
        shape->style = PROP_BUTTON;
        prop->color = pawl_value_vec3(properties, "tint", pawl_vec3(1, 0.4f, 0.05f));
    } else if (entity->walks && !entity->is_body) {
        shape->style = PROP_FIGURE;
    } else if (pawl_shape_is_round(entity->shape)) {
        shape->style = PROP_ROUND;
    } else if (pawl_get(sim, entity->entity, &pawl_crate_component) && !prop->material) {
        shape->style = PROP_CRATE;
    }
    const char *key = pawl_value_string(properties, "key", NULL);
    if (key && (shape->style == PROP_BUTTON || shape->style == PROP_EXIT)) {
        prop->color = pawl_key_tint(key);
    }
}

bool pawl_prop_is_current(const Prop *prop, const PawlView *entity)
{
    return prop->ready && (!entity->is_body || (prop->shape == entity->shape &&
                                                glms_vec3_eqv(prop->size, entity->size)));
}

void pawl_prop_prepare(PawlLevelView *view, const PawlView *entity, Prop *prop)
{
    const PawlValue *properties = pawl_entity_properties(view->desc.sim, entity->entity);
    const PawlLevelMaterial *material =
        entity->material ? pawl_level_material(view->level, entity->material) : NULL;
    *prop = (Prop){.ready = true,
                   .shape = entity->shape,
                   .size = entity->size,
                   .color = pawl_value_vec3(properties, "tint", pawl_vec3(1, 1, 1)),
                   .glow = pawl_value_float(properties, "glow", 0)};
    if (material && material->defined) {
        prop->material = view->materials[material - view->level->materials].usual;
    }
    PropShape shape = {PROP_BLOCK, entity->size};
    choose_style(view, entity, &shape, prop);
    shape.repeats = shape.style == PROP_BLOCK && material ? fabsf(material->repeats_per_metre) : 0;

    /* If a model is missing, the built-in shape is used where there is one, and not the stand-in.
     */
    const char *model = pawl_value_string(properties, "model", "");
    prop->model = model[0] ? pawl_level_view_model(view, model) : NULL;
    bool has_own = shape.style != PROP_BLOCK ||
                   pawl_get(view->desc.sim, entity->entity, &pawl_mover_component) ||
                   entity->is_body;
    if (prop->model && pawl_model_is_stand_in(prop->model) && has_own) {
        prop->model = NULL;
    }
    prop->clip = prop->model ? clip_for(view, prop->model, properties) : -1;
    prop->style = shape.style;
    prop->mesh = prop->model ? NULL : mesh_for(view, shape);
    if (shape.style == PROP_BLOCK && pawl_value_string(properties, "key", NULL)) {
        prop->lock = mesh_for(view, (PropShape){PROP_LOCK, entity->size});
    }
}
