/* Contact events. The pairs that touch are a sorted table in the state block. The solver and the
 * character controller add a pair when one acts on the other, so no bounce is too short to be seen,
 * and its speed is taken before the response. An update reports the new pairs, and ends each pair
 * that nothing has acted on and whose shapes have parted. Ending by distance is what keeps the
 * pairs of sleeping bodies, which the solver skips. */
#include "contact_pairs.h"
#include "target.h"

#include <string.h>

static const float PARTED = 0.01f;

static bool is_stopped_by(const ColliderRow *body, const ColliderRow *other)
{
    return body->driver == DRIVER_BODY && other->role == PAWL_ROLE_SOLID &&
           layers_interact(body, other);
}

/* The point of the body that is furthest against the normal. Where that is a face or an edge, the
 * middle of the part that faces the other. */
static Vec contact_point(const ColliderRow *body, const ColliderRow *other, const Impact *impact)
{
    RoundedBox shape = collider_rounded_box(body);
    Vec centre = vec_from(body->centre);
    Vec other_centre = vec_from(other->centre) + impact->other_moved;
    Box own = box_around(centre, shape.core);
    Box facing = box_around(other_centre, collider_rounded_box(other).core);
    Vec middle = 0.5f * (vec_max(own.low, facing.low) + vec_min(own.high, facing.high));
    Vec on_core = vec_select(vec_abs(impact->normal) < 1e-4f,
                             centre + vec_within(middle - centre, shape.core),
                             centre - vec_signed(shape.core, impact->normal));
    return vec_within(on_core - impact->normal * shape.radius, vec_all(MAX_DISTANCE));
}

/* The index of the first row that does not sort before `pair`. */
static uint32_t lower_bound(const PawlTable *table, const ContactPairRow *pair)
{
    const ContactPairRow *rows = table->rows;
    uint32_t low = 0;
    for (uint32_t high = table->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (contact_pair_precedes(&rows[middle], pair)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* NULL if it is new and the table is full. */
static ContactPairRow *find_or_insert(PawlTable *table, const ContactPairRow *pair)
{
    uint32_t index = lower_bound(table, pair);
    ContactPairRow *row = (ContactPairRow *)table->rows + index;
    if (index == table->count || contact_pair_precedes(pair, row)) {
        if (!pawl_table_push(table)) {
            return NULL;
        }
        memmove(row + 1, row, (table->count - 1 - index) * sizeof *row);
        *row = *pair;
    }
    return row;
}

void pawl_record_impact(const PawlPhysics *physics, const Impact *impact)
{
    const ColliderRow *body = collider_with(physics, impact->body_id);
    const ColliderRow *other = collider_with(physics, impact->other_id);
    if (!physics->tables.contact_pairs || !is_stopped_by(body, other)) {
        return;
    }
    bool swapped = other->driver == DRIVER_BODY && impact->other_id < impact->body_id;
    const ContactPairRow pair = {
        .body = handle_of(physics, swapped ? impact->other_id : impact->body_id),
        .other = handle_of(physics, swapped ? impact->body_id : impact->other_id),
        .body_owner = swapped ? other->owner : body->owner,
        .other_owner = swapped ? body->owner : other->owner,
    };
    ContactPairRow *row = find_or_insert(physics->tables.contact_pairs, &pair);
    if (!row) {
        return;
    }
    /* Of several impacts before the pair is reported, the hardest describes it. */
    float speed = impact->speed > 0 ? pawl_min(impact->speed, MAX_SPEED) : 0;
    if (!row->reported && (!row->renewed || speed > row->speed)) {
        row->point = vec_to(contact_point(body, other, impact));
        row->normal = vec_to(swapped ? -impact->normal : impact->normal);
        row->speed = speed;
    }
    row->renewed = true;
}

static bool still_touches(const PawlPhysics *physics, const ContactPairRow *pair)
{
    const ColliderRow *body = moving_collider(physics, pair->body);
    const ColliderRow *other = any_collider(physics, pair->other);
    if (!body || !other || !(is_stopped_by(body, other) || is_stopped_by(other, body))) {
        return false;
    }
    return pair->renewed || collider_separation(physics, body, other).distance <= PARTED;
}

static PawlContactEvent event_of(const ContactPairRow *pair, PawlContactPhase phase)
{
    return (PawlContactEvent){
        .phase = phase,
        .body = pair->body,
        .other = pair->other,
        .body_owner = pair->body_owner,
        .other_owner = pair->other_owner,
        .point = pair->point,
        .normal = pair->normal,
        .speed = phase == PAWL_CONTACT_BEGIN ? pair->speed : 0,
    };
}

PawlContactList pawl_physics_update_contacts(PawlPhysics *physics)
{
    PAWL_STANDARD_FLOATS;
    PawlTable *table = physics->tables.contact_pairs;
    if (!table) {
        return (PawlContactList){0};
    }
    ContactPairRow *rows = table->rows;
    PawlContactEvent *events = physics->contact_events;
    size_t count = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        ContactPairRow *pair = &rows[i];
        if (!pair->reported) {
            events[count++] = event_of(pair, PAWL_CONTACT_BEGIN);
        } else if (!still_touches(physics, pair)) {
            events[count++] = event_of(pair, PAWL_CONTACT_END);
            continue;
        }
        pair->reported = true;
        pair->renewed = false;
        rows[kept++] = *pair;
    }
    table->count = kept;
    return (PawlContactList){events, count};
}
