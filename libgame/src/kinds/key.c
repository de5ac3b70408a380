#include <pawl/game/standard.h>

#include <pawl/game/sim.h>
#include <pawl/physics/query.h>

/* In metres a step. */
static const float fastest_rise = 0.25f, fastest_fall = 0.15f;

void pawl_item_hover(PawlSim *sim, PawlEntity self, void *row)
{
    PAWL_STANDARD_FLOATS;
    (void)row;
    float hover = pawl_value_float(pawl_entity_properties(sim, self), "hover", 0);
    if (hover <= 0) {
        return;
    }
    const PawlShape sole = pawl_shape_box(pawl_vec3(0.9f, 0.02f, 0.9f));
    PawlVec3 centre = pawl_entity_position(sim, self), start = centre;
    start.y += fastest_rise - hover + sole.half_extents.y;
    PawlHit hit = {.fraction = 1};
    pawl_physics_sweep(pawl_sim_physics(sim), sole, start,
                       pawl_vec3(0, -(fastest_rise + fastest_fall), 0),
                       &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &hit);
    float rise = fastest_rise - hit.fraction * (fastest_rise + fastest_fall);
    if (fabsf(rise) > 0.005f && centre.y > pawl_sim_bounds(sim).min.y) {
        centre.y += rise;
        pawl_collider_teleport(pawl_sim_physics(sim), pawl_entity_collider(sim, self), centre);
    }
}

static void touch_key(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                      PawlOverlapPhase phase)
{
    (void)row;
    const char *color = pawl_value_string(pawl_entity_properties(sim, self), "color", NULL);
    if (phase != PAWL_OVERLAP_END && pawl_ask(sim, visitor, &pawl_collects).row &&
        pawl_give_key(sim, visitor, color)) {
        PAWL_EMIT_ABOUT(sim, pawl_taken_event, self, visitor, color);
        PawlActivation activation = pawl_activation_by(sim, visitor);
        pawl_fire(sim, self, &activation);
        pawl_entity_destroy(sim, self);
    }
}

static const PawlMechanism key_mechanism = {.step = pawl_item_hover, .touch = touch_key};

const PawlComponent pawl_key_component = {.name = "key", .mechanism = &key_mechanism};

static void spawn_key(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &pawl_key_component);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR);
}

static void describe_key(const PawlEntityDef *def, PawlLogic *logic)
{
    logic->stimuli = PAWL_ON_TOUCH;
    logic->visitors = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR;
    logic->gives_key = pawl_value_string(&def->properties, "color", NULL);
    logic->once = logic->vanishes = true;
}

static const PawlProperty key_properties[] = {
    {.name = "color", .type = PAWL_PROPERTY_STRING, .required = true},
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    PAWL_HOVER_PROPERTY,
    PAWL_FIRING_PROPERTIES,
    {0},
};

const PawlKind pawl_key_kind = {.name = "key",
                                .properties = key_properties,
                                .spawn = spawn_key,
                                .size = {{0.4f, 0.4f, 0.4f}},
                                .visible = true,
                                .targeting = PAWL_TARGET_NEVER,
                                .describe = describe_key};
