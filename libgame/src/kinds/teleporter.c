/* Teleporters, and the markers that they and paths lead to. */
#include "sim/sim.h"
#include "volume.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/physics/query.h>

enum { MOST_OCCUPANTS = 32, FASTEST_EXIT = 1000 };
static const float armed_seconds = 0.2f;
static const float fatal_damage = 1e6f;

PAWL_DEFINE_EVENT(pawl_teleported_event, PawlEvent, "teleported");

static bool is_remote(const PawlValue *properties)
{
    return pawl_value_bool(properties, "remote", false);
}

static PawlResult arm(PawlSim *sim, PawlEntity self, void *row, const PawlActivation *activation)
{
    (void)row;
    (void)activation;
    if (!is_remote(pawl_entity_properties(sim, self))) {
        return PAWL_NOTHING_TO_DO;
    }
    pawl_stopwatch_start(sim, self);
    return PAWL_ACTIVATED;
}

static bool is_player(const PawlSim *sim, PawlEntity entity)
{
    return pawl_get(sim, entity, &pawl_player_component) != NULL;
}

static void kill(PawlSim *sim, PawlEntity victim, PawlEntity killer)
{
    pawl_damage(sim, victim,
                &(PawlDamage){.amount = fatal_damage,
                              .source = killer,
                              .point = pawl_entity_position(sim, victim)});
}

/* Kills those who stand at `feet`, and returns whether the traveller may go there. A player is
 * never killed by an actor, which dies instead, nor by a partner, who waits. */
static bool clear_way(PawlSim *sim, PawlEntity traveller, PawlVec3 feet)
{
    PawlCollider own = pawl_entity_collider(sim, traveller);
    PawlColliderDesc body;
    pawl_collider_get(sim->physics, own, &body);
    feet.y += body.shape.half_extents.y;
    PawlCollider found[MOST_OCCUPANTS];
    const PawlFilter filter = {
        .mask = PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR, .layer = body.layer, .ignore = own};
    uint32_t count =
        pawl_physics_overlap(sim->physics, body.shape, feet, &filter, found, MOST_OCCUPANTS);
    count = count < MOST_OCCUPANTS ? count : MOST_OCCUPANTS;
    for (uint32_t i = 0; i < count; i++) {
        PawlEntity occupant = pawl_entity_of(sim, found[i]);
        if (is_player(sim, occupant) && !is_player(sim, traveller)) {
            kill(sim, traveller, occupant);
            return false;
        }
        if (is_player(sim, occupant) && sim->desc.difficulty != PAWL_DIFFICULTY_VERSUS) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        kill(sim, pawl_entity_of(sim, found[i]), traveller);
    }
    return true;
}

static void turn_to(PawlSim *sim, PawlEntity traveller, float yaw)
{
    PawlPlayer *player = pawl_get(sim, traveller, &pawl_player_component);
    PawlFacing *facing = pawl_get(sim, traveller, &pawl_facing_component);
    if (player) {
        player->yaw = pawl_wrap_angle(yaw);
        player->pitch = 0;
    }
    if (facing) {
        facing->yaw = facing->wanted_yaw = pawl_wrap_angle(yaw);
    }
}

static void touch_teleporter(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                             PawlOverlapPhase phase)
{
    (void)row;
    const PawlValue *properties = pawl_entity_properties(sim, self);
    if (phase == PAWL_OVERLAP_END || !pawl_is_alive(sim, visitor) ||
        (is_remote(properties) && pawl_stopwatch_steps(sim, self) > pawl_steps_in(armed_seconds))) {
        return;
    }
    const PawlEntityDef *destination = pawl_entity_def(
        sim, pawl_entity_named(sim, pawl_value_string(properties, "destination", NULL)));
    if (!destination || !clear_way(sim, visitor, destination->at)) {
        return;
    }
    pawl_entity_teleport(sim, visitor, destination->at);
    turn_to(sim, visitor, destination->yaw);
    float speed = is_player(sim, visitor) ? pawl_value_float(properties, "speed", 0) : 0;
    pawl_shove(sim, visitor, glms_vec3_scale(pawl_direction(destination->yaw, 0), speed));
    PAWL_EMIT_ABOUT(sim, pawl_teleported_event, visitor, self, NULL);
    PawlActivation activation = pawl_activation_by(sim, visitor);
    pawl_fire(sim, self, &activation);
}

static const PawlMechanism teleporter_mechanism = {
    .activate = arm, .touch = touch_teleporter, .is_usable = pawl_never_usable};

const PawlComponent pawl_teleporter_component = {.name = "pawl_teleporter",
                                                 .mechanism = &teleporter_mechanism};

static void spawn_teleporter(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_volume_add(sim, entity, def, &pawl_teleporter_component);
}

static void validate_teleporter(PawlCheck *check, const PawlEntityDef *def)
{
    if (is_remote(&def->properties) && !pawl_check_is_target(check)) {
        pawl_check_report(check, "remote", PAWL_WARNING,
                          "it is remote and nothing has it as a target, so it never works");
    }
    pawl_check_unused_yaw(check);
}

static void describe_teleporter(const PawlEntityDef *def, PawlLogic *logic)
{
    pawl_volume_describe(def, logic);
    logic->destination = pawl_value_string(&def->properties, "destination", NULL);
    logic->exit_speed = pawl_value_float(&def->properties, "speed", 0);
    logic->armed_for = is_remote(&def->properties) ? armed_seconds : 0;
}

static const PawlProperty teleporter_properties[] = {
    VOLUME_PROPERTIES,
    PAWL_FIRING_PROPERTIES,
    {.name = "destination", .type = PAWL_PROPERTY_ENTITY, .required = true},
    {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .high = FASTEST_EXIT},
    {.name = "remote", .type = PAWL_PROPERTY_BOOL},
    {0},
};

const PawlKind pawl_teleporter_kind = {.name = "teleporter",
                                       .properties = teleporter_properties,
                                       .validate = validate_teleporter,
                                       .spawn = spawn_teleporter,
                                       .describe = describe_teleporter};

static const PawlProperty marker_properties[] = {
    {.name = "next", .type = PAWL_PROPERTY_ENTITY},
    {.name = "wait", .type = PAWL_PROPERTY_NUMBER},
    {0},
};

const PawlKind pawl_marker_kind = {.name = "marker",
                                   .properties = marker_properties,
                                   .inert = true,
                                   .targeting = PAWL_TARGET_NEVER};
