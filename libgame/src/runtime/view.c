#include "runtime.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>

static const PawlField hidden_fields[] = {
    PAWL_FIELD_RANGE(PawlHidden, seats, PAWL_U32, 0, PAWL_ALL_SEATS)};
static const PawlRowType hidden_type = PAWL_ROW_TYPE(PawlHidden, hidden_fields);

const PawlComponent pawl_hidden_component = {.name = "pawl_hidden", .type = &hidden_type};

static uint32_t hidden_seats(const PawlSim *sim, PawlEntity entity)
{
    const PawlHidden *hidden = pawl_get(sim, entity, &pawl_hidden_component);
    return hidden ? hidden->seats : 0;
}

bool pawl_is_hidden_from(const PawlSim *sim, PawlEntity entity, uint32_t seat)
{
    return seat < PAWL_MAX_PLAYERS && hidden_seats(sim, entity) >> seat & 1;
}

bool pawl_entity_view(const PawlSim *sim, PawlEntity entity, PawlView *view)
{
    PAWL_STANDARD_FLOATS;
    const EntityRow *row = entity_row(sim, entity);
    if (!row) {
        return false;
    }

    PawlColliderDesc collider;
    bool collides = pawl_collider_get(sim->physics, row->collider, &collider);
    bool fills_shape = collides && collider.shape.kind != PAWL_SHAPE_COMPOUND;
    *view = (PawlView){
        .entity = entity,
        .def = pawl_entity_def(sim, entity),
        .kind = pawl_entity_kind(sim, entity),
        .mechanism = pawl_entity_mechanism(sim, entity),
        .material = pawl_value_string(pawl_entity_properties(sim, entity), "material", "default"),
        .pose = {pawl_entity_position(sim, entity), pawl_entity_yaw(sim, entity),
                 pawl_player_pitch(sim, entity)},
        .size = fills_shape ? glms_vec3_scale(collider.shape.half_extents, 2)
                            : pawl_entity_size(sim, entity),
        .stair_rise = pawl_walker_state(sim, entity).stepped_up,
        .teleports = row->teleports,
        .walks = pawl_get(sim, entity, &pawl_walker_component) != NULL,
        .is_body = pawl_entity_body(sim, entity).generation != 0,
        .shape = collides ? collider.shape.kind : PAWL_SHAPE_BOX,
    };
    bool shows = view->walks || view->is_body || (view->kind && view->kind->visible) ||
                 pawl_get(sim, entity, &pawl_player_component) ||
                 pawl_collider_character(sim->physics, row->collider).generation;
    return shows && hidden_seats(sim, entity) != PAWL_ALL_SEATS;
}
