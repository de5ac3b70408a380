#include "rows.h"

#include <stdio.h>

#define PLACE(Row, member) PAWL_FIELD_RANGE(Row, member, PAWL_VEC3, -MAX_DISTANCE, MAX_DISTANCE)
#define SPEED(Row, member) PAWL_FIELD_RANGE(Row, member, PAWL_VEC3, -MAX_SPEED, MAX_SPEED)
#define NORMAL(Row, member) PAWL_FIELD_RANGE(Row, member, PAWL_VEC3, -1.001, 1.001)
#define TIMER(Row, member) PAWL_FIELD_RANGE(Row, member, PAWL_F32, 0, MAX_SECONDS)
/* Described as two plain numbers, because the handle may name a static collider, or a row of a
 * table that physics does not know. */
#define ANY_HANDLE(Row, member) PAWL_FIELD(Row, member, PAWL_U32)

static const PawlField collider_fields[] = {
    PAWL_FIELD(ColliderRow, generation, PAWL_U32),
    PAWL_FIELD(ColliderRow, kind, PAWL_U8), /* collider_fault checks it */
    PAWL_FIELD_RANGE(ColliderRow, role, PAWL_U8, 0, PAWL_ROLE_GHOST),
    PAWL_FIELD_RANGE(ColliderRow, driver, PAWL_U8, 0, DRIVER_BODY),
    PAWL_FIELD(ColliderRow, followed, PAWL_BOOL),
    PAWL_FIELD(ColliderRow, driver_slot, PAWL_U32),
    PAWL_FIELD(ColliderRow, layer, PAWL_U32),
    PAWL_FIELD(ColliderRow, mask, PAWL_U32),
    PLACE(ColliderRow, centre),
    PLACE(ColliderRow, half_extents),
    PLACE(ColliderRow, displacement),
    SPEED(ColliderRow, surface_velocity),
    ANY_HANDLE(ColliderRow, owner),
};

static const PawlField yaw_fields[] = {
    PAWL_FIELD_RANGE(YawRow, yaw, PAWL_F32, -3.15, 3.15),
    PAWL_FIELD_RANGE(YawRow, turn, PAWL_F32, -3.15, 3.15),
};

static const PawlField character_fields[] = {
    PAWL_FIELD(CharacterRow, generation, PAWL_U32),
    PAWL_FIELD(CharacterRow, collider_slot, PAWL_U32),
    SPEED(CharacterRow, velocity),
    SPEED(CharacterRow, carried),
    ANY_HANDLE(CharacterRow, ground),
    NORMAL(CharacterRow, ground_normal),
    NORMAL(CharacterRow, wall_normal),
    PAWL_FIELD_RANGE(CharacterRow, foothold, PAWL_F32, -MAX_DISTANCE, MAX_DISTANCE),
    PAWL_FIELD_RANGE(CharacterRow, slope_rise, PAWL_F32, 0, MAX_DISTANCE),
    TIMER(CharacterRow, coyote_left),
    TIMER(CharacterRow, jump_wish_left),
    PAWL_FIELD(CharacterRow, stepped_up, PAWL_F32),
    PAWL_FIELD(CharacterRow, landing_speed, PAWL_F32),
    PAWL_FIELD(CharacterRow, jumped, PAWL_BOOL),
    PAWL_FIELD(CharacterRow, hit_ceiling, PAWL_BOOL),
    PAWL_FIELD(CharacterRow, crushed, PAWL_BOOL),
    PAWL_FIELD(CharacterRow, padding, PAWL_PADDING),
};

static const PawlField body_fields[] = {
    PAWL_FIELD(BodyRow, generation, PAWL_U32),
    PAWL_FIELD(BodyRow, collider_slot, PAWL_U32),
    SPEED(BodyRow, velocity),
    SPEED(BodyRow, carried),
    ANY_HANDLE(BodyRow, ground),
    PAWL_FIELD_RANGE(BodyRow, mass, PAWL_F32, 0, MAX_MASS),
    PAWL_FIELD_RANGE(BodyRow, friction, PAWL_F32, 0, MAX_FRICTION),
    PAWL_FIELD_RANGE(BodyRow, restitution, PAWL_F32, 0, 1),
    PAWL_FIELD_RANGE(BodyRow, gravity, PAWL_F32, -MAX_SPEED, MAX_SPEED),
    TIMER(BodyRow, still_time),
    PAWL_FIELD(BodyRow, asleep, PAWL_BOOL),
    PAWL_FIELD(BodyRow, never_sleeps, PAWL_BOOL),
    PAWL_FIELD(BodyRow, padding, PAWL_PADDING),
};

static const PawlField contact_fields[] = {
    PAWL_FIELD(ContactRow, body_slot, PAWL_U32),
    PAWL_FIELD(ContactRow, other_id, PAWL_U32),
    PAWL_FIELD_RANGE(ContactRow, impulse, PAWL_VEC3, -MAX_IMPULSE, MAX_IMPULSE),
};

static const PawlField overlap_fields[] = {
    PAWL_FIELD_INTO(OverlapRow, visitor, PAWL_WEAK_HANDLE, PAWL_COLLIDER_TABLE),
    PAWL_FIELD_INTO(OverlapRow, trigger, PAWL_WEAK_HANDLE, PAWL_COLLIDER_TABLE),
};

static const PawlField contact_pair_fields[] = {
    PAWL_FIELD_INTO(ContactPairRow, body, PAWL_WEAK_HANDLE, PAWL_COLLIDER_TABLE),
    ANY_HANDLE(ContactPairRow, other),
    ANY_HANDLE(ContactPairRow, body_owner),
    ANY_HANDLE(ContactPairRow, other_owner),
    PLACE(ContactPairRow, point),
    NORMAL(ContactPairRow, normal),
    PAWL_FIELD_RANGE(ContactPairRow, speed, PAWL_F32, 0, MAX_SPEED),
    PAWL_FIELD(ContactPairRow, reported, PAWL_BOOL),
    PAWL_FIELD(ContactPairRow, renewed, PAWL_BOOL),
    PAWL_FIELD(ContactPairRow, padding, PAWL_PADDING),
};

static const PawlRowType collider_type = PAWL_ROW_TYPE(ColliderRow, collider_fields);
static const PawlRowType yaw_type = PAWL_ROW_TYPE(YawRow, yaw_fields);
static const PawlRowType character_type = PAWL_ROW_TYPE(CharacterRow, character_fields);
static const PawlRowType body_type = PAWL_ROW_TYPE(BodyRow, body_fields);
static const PawlRowType contact_type = PAWL_ROW_TYPE(ContactRow, contact_fields);
static const PawlRowType overlap_type = PAWL_ROW_TYPE(OverlapRow, overlap_fields);
static const PawlRowType contact_pair_type = PAWL_ROW_TYPE(ContactPairRow, contact_pair_fields);

bool pawl_physics_add_tables(PawlState *state, const PawlPhysicsDesc *desc, Tables *tables,
                             PawlError *error)
{
    const PawlTableDesc descs[] = {
        {PAWL_COLLIDER_TABLE, &collider_type, desc->max_colliders, .pooled = true},
        {PAWL_CHARACTER_TABLE, &character_type, desc->max_characters, .pooled = true},
        {PAWL_BODY_TABLE, &body_type, desc->max_bodies, .pooled = true},
        {"contact", &contact_type, desc->max_contacts},
        {"overlap", &overlap_type, desc->max_overlaps},
        {"contact_pair", &contact_pair_type, desc->reports_contacts ? desc->max_contacts : 0},
        {"collider_yaw", &yaw_type, desc->compounds ? desc->max_colliders : 0},
    };
    PawlTable **places[] = {&tables->colliders, &tables->characters, &tables->bodies,
                            &tables->contacts,  &tables->overlaps,   &tables->contact_pairs,
                            &tables->yaws};
    for (size_t i = 0; i < PAWL_COUNT(descs); i++) {
        if (descs[i].capacity == 0) {
            continue;
        }
        *places[i] = pawl_state_add_table(state, &descs[i], error);
        if (!*places[i]) {
            return false;
        }
    }
    return true;
}

const char *pawl_shape_fault(PawlShape shape)
{
    if (!is_known_shape(shape.kind)) {
        return "its shape is of no known kind";
    }
    Vec half = shape_half_extents(shape);
    if (!all_axes(half >= MIN_HALF_EXTENT) || !vec_is_within(half, MAX_DISTANCE)) {
        return "each half extent must be from 0.00001 to 1,000,000 m";
    }
    return NULL;
}

static const char *compound_fault(const PawlCompounds *compounds, uint32_t index)
{
    return compounds && index < compounds->count ? NULL : "its compound is not one of the world's";
}

/* Writes the shape, with the half extents of a compound filled in. */
static const char *find_shape(const PawlColliderDesc *desc, const PawlCompounds *compounds,
                              PawlShape *shape)
{
    *shape = desc->shape;
    if (!isfinite(desc->yaw) || (desc->yaw != 0 && !is_compound(shape->kind))) {
        return "only a compound can have a yaw, and that must be finite";
    }
    if ((desc->is_clip || desc->plane_count > 0) && shape->kind != PAWL_SHAPE_CONVEX) {
        return "only a convex shape can have planes or be clip";
    }
    if (is_compound(shape->kind)) {
        if (compound_fault(compounds, desc->compound)) {
            return compound_fault(compounds, desc->compound);
        }
        const Compound *compound = &compounds->items[desc->compound];
        shape->half_extents =
            desc->yaw == 0 ? compound->half_extents : compound->turning_half_extents;
    }
    return pawl_shape_fault(*shape);
}

const char *pawl_collider_row_fill(ColliderRow *row, const PawlColliderDesc *desc,
                                   const PawlCompounds *compounds)
{
    PawlShape shape;
    const char *fault = find_shape(desc, compounds, &shape);
    if (fault) {
        return fault;
    }
    if (!vec_is_within(vec_from(desc->centre), MAX_DISTANCE)) {
        return "its position must be within 1,000,000 m of the origin";
    }
    if (!vec_is_within(vec_from(desc->surface_velocity), MAX_SPEED)) {
        return "its surface velocity must be within 10,000 m/s";
    }
    if ((unsigned)desc->role > PAWL_ROLE_GHOST) {
        return "its role is not one of PawlRole";
    }
    *row = (ColliderRow){
        .generation = row->generation,
        .kind = (uint8_t)desc->shape.kind,
        .role = (uint8_t)desc->role,
        .content = is_compound(shape.kind) ? desc->compound : 0,
        .layer = desc->layer ? desc->layer : 1,
        .mask = desc->mask ? desc->mask : PAWL_ALL_LAYERS,
        .centre = desc->centre,
        .half_extents = vec_to(shape_half_extents(shape)),
        .surface_velocity = desc->surface_velocity,
        .owner = desc->owner,
    };
    return NULL;
}

static bool refuse(PawlError *error, const PawlTable *table, uint32_t slot, const char *fault)
{
    char path[64];
    snprintf(path, sizeof path, "%s[%u]", table->name, slot);
    return pawl_fail(error, PAWL_CAUSE_CONTENT, path, "%s", fault);
}

static const void *live_row(const PawlTable *table, uint32_t slot)
{
    return pawl_table_get(table, pawl_table_handle(table, slot));
}

static const char *collider_fault(const Tables *tables, const PawlTable *owners, uint32_t slot)
{
    const ColliderRow *row = live_row(tables->colliders, slot);
    if (!row) {
        return NULL;
    }
    PawlShape shape = {row->kind, row->half_extents};
    if (pawl_shape_fault(shape)) {
        return pawl_shape_fault(shape);
    }
    if (any_axis(shape_half_extents(shape) != vec_from(row->half_extents))) {
        return "its half extents do not fit its kind of shape";
    }
    if (owners && row->owner.generation && row->owner.index >= owners->count) {
        return "its owner has never existed";
    }
    if (row->driver == DRIVER_CHARACTER) {
        const CharacterRow *character = live_row(tables->characters, row->driver_slot);
        if (!character || character->collider_slot != slot || !is_rounded_box(row->kind)) {
            return "it is not the collider of the character it names";
        }
    } else if (row->driver == DRIVER_BODY) {
        const BodyRow *body = live_row(tables->bodies, row->driver_slot);
        if (!body || body->collider_slot != slot || !is_rounded_box(row->kind)) {
            return "it is not the collider of the body it names";
        }
    }
    return NULL;
}

/* What is wrong with a collider's use of content, or NULL. */
static const char *content_fault(const Tables *tables, const PawlCompounds *compounds,
                                 uint32_t slot)
{
    const ColliderRow *row = live_row(tables->colliders, slot);
    if (!row || !has_hulls(row->kind)) {
        return NULL;
    }
    if (!is_compound(row->kind)) {
        return "only a static can be convex";
    }
    if (compound_fault(compounds, row->content)) {
        return compound_fault(compounds, row->content);
    }
    if (!tables->yaws || slot >= tables->yaws->count) {
        return "it has no yaw";
    }
    const Compound *compound = &compounds->items[row->content];
    const YawRow *yaw = pawl_table_row(tables->yaws, slot);
    Vec half = vec_from(row->half_extents);
    bool fits =
        all_axes(half == vec_from(compound->turning_half_extents)) ||
        (all_axes(half == vec_from(compound->half_extents)) && yaw->yaw == 0 && yaw->turn == 0);
    return fits ? NULL : "its half extents do not fit its compound";
}

uint64_t pawl_count_placed_parts(const PawlTable *colliders, const PawlCompounds *compounds)
{
    uint64_t count = 0;
    for (uint32_t slot = 0; slot < colliders->count; slot++) {
        const ColliderRow *row = live_row(colliders, slot);
        count += row && is_compound(row->kind) ? compounds->items[row->content].hull_count : 0;
    }
    return count;
}

static bool drives(const Tables *tables, Driver driver, uint32_t slot, uint32_t collider_slot)
{
    const ColliderRow *row = live_row(tables->colliders, collider_slot);
    return row && row->driver == driver && row->driver_slot == slot;
}

static bool check_drivers(const Tables *tables, PawlError *error)
{
    for (uint32_t slot = 0; slot < tables->characters->count; slot++) {
        const CharacterRow *row = live_row(tables->characters, slot);
        if (row && !drives(tables, DRIVER_CHARACTER, slot, row->collider_slot)) {
            return refuse(error, tables->characters, slot, "the collider it names is not its own");
        }
    }
    for (uint32_t slot = 0; slot < tables->bodies->count; slot++) {
        const BodyRow *row = live_row(tables->bodies, slot);
        if (row && !drives(tables, DRIVER_BODY, slot, row->collider_slot)) {
            return refuse(error, tables->bodies, slot, "the collider it names is not its own");
        }
        if (row && row->mass > 0 && row->mass < MIN_MASS) {
            return refuse(error, tables->bodies, slot, "its mass is below 0.000001 kg");
        }
    }
    return true;
}

static bool check_overlaps(const PawlTable *table, PawlError *error)
{
    const OverlapRow *rows = table->rows;
    for (uint32_t i = 1; i < table->count; i++) {
        const OverlapRow *before = &rows[i - 1];
        if (before->visitor.index > rows[i].visitor.index ||
            (before->visitor.index == rows[i].visitor.index &&
             before->trigger.index >= rows[i].trigger.index)) {
            return refuse(error, table, i, "the pair is repeated or out of order");
        }
    }
    return true;
}

static bool check_contact_pairs(const Tables *tables, PawlError *error)
{
    const PawlTable *table = tables->contact_pairs;
    const ContactPairRow *rows = table->rows;
    for (uint32_t i = 0; i < table->count; i++) {
        const ColliderRow *body = pawl_table_get(
            tables->colliders, (PawlHandle){rows[i].body.index, rows[i].body.generation});
        if (body && body->driver != DRIVER_BODY) {
            return refuse(error, table, i, "its first collider is not a body's");
        }
        if (i > 0 && !contact_pair_precedes(&rows[i - 1], &rows[i])) {
            return refuse(error, table, i, "the pair is repeated or out of order");
        }
    }
    return true;
}

bool pawl_physics_check_tables(const Tables *live, const char *owner_table,
                               const PawlCompounds *compounds, const PawlState *candidate,
                               PawlError *error)
{
    const Tables tables = {
        .colliders = pawl_state_table(candidate, live->colliders->index),
        .characters = pawl_state_table(candidate, live->characters->index),
        .bodies = pawl_state_table(candidate, live->bodies->index),
        .overlaps = pawl_state_table(candidate, live->overlaps->index),
        .contact_pairs =
            live->contact_pairs ? pawl_state_table(candidate, live->contact_pairs->index) : NULL,
        .yaws = live->yaws ? pawl_state_table(candidate, live->yaws->index) : NULL,
    };
    const PawlTable *owners = owner_table ? pawl_state_find_table(candidate, owner_table) : NULL;
    for (uint32_t slot = 0; slot < tables.colliders->count; slot++) {
        const char *fault = collider_fault(&tables, owners, slot);
        fault = fault ? fault : content_fault(&tables, compounds, slot);
        if (fault) {
            return refuse(error, tables.colliders, slot, fault);
        }
    }
    if (compounds &&
        pawl_count_placed_parts(tables.colliders, compounds) > compounds->max_placed_parts) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, PAWL_COLLIDER_TABLE,
                         "its compounds have too many parts");
    }
    return check_drivers(&tables, error) && check_overlaps(tables.overlaps, error) &&
           (!tables.contact_pairs || check_contact_pairs(&tables, error));
}
