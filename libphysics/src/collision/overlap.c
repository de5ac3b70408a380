/* Trigger events. Each update finds the overlapping pairs in sorted order and merges them with
 * the last update's, which gives begin, stay and end. A pair that is apart at both ends of the
 * step is also cast along its relative displacement. */
#include "target.h"

#include <string.h>

/* The start of a path is computed back from its end, with a rounding error below this. */
static const float CLEARLY_INSIDE = 0.001f;

/* The state of merging the last update's pairs with this one's. */
typedef struct PairMerge {
    PawlPhysics *physics;
    const OverlapRow *old, *old_end;
    uint32_t reserved; /* rows held back for `first_visitors` that are yet to come */
    uint32_t firsts;   /* pairs of first visitors found, whether or not there was room */
} PairMerge;

static void report(PawlPhysics *physics, PawlOverlapPhase phase, OverlapRow pair)
{
    physics->overlap_events[physics->overlap_event_count++] =
        (PawlOverlapEvent){phase, pair.trigger, pair.visitor};
}

static uint64_t sort_key(OverlapRow pair)
{
    return (uint64_t)pair.visitor.index << 32 | pair.trigger.index;
}

/* Reports the end of each old pair that sorts before `pair`. Returns whether `pair` is an old
 * pair. */
static bool end_pairs_before(PairMerge *merge, OverlapRow pair)
{
    for (; merge->old < merge->old_end && sort_key(*merge->old) <= sort_key(pair); merge->old++) {
        if (pawl_collider_equal(merge->old->visitor, pair.visitor) &&
            pawl_collider_equal(merge->old->trigger, pair.trigger)) {
            merge->old++;
            return true;
        }
        report(merge->physics, PAWL_OVERLAP_END, *merge->old);
    }
    return false;
}

static OverlapRow *find_room(PairMerge *merge, const ColliderRow *visitor)
{
    PawlTable *pairs = merge->physics->tables.overlaps;
    if (visitor->layer & merge->physics->first_visitors) {
        merge->firsts++;
        merge->reserved -= merge->reserved > 0;
    } else if (pairs->count + merge->reserved >= pairs->capacity) {
        pairs->refusals++;
        return NULL;
    }
    return pawl_table_push(pairs);
}

static void update_pair(PairMerge *merge, uint32_t visitor_slot, uint32_t trigger_slot)
{
    PawlPhysics *physics = merge->physics;
    const ColliderRow *visitor = collider_in(physics, visitor_slot);
    const ColliderRow *trigger = collider_in(physics, trigger_slot);
    if (!layers_interact(visitor, trigger)) {
        return;
    }
    OverlapRow pair = {collider_handle(visitor, visitor_slot),
                       collider_handle(trigger, trigger_slot)};
    bool was_inside = end_pairs_before(merge, pair);

    /* Only a target may have any shape. */
    bool swapped = !is_rounded_box(visitor->kind);
    const ColliderRow *asking = swapped ? trigger : visitor;
    Asker asker = asker_of(physics, asking);
    Target target = target_of(physics, swapped ? visitor : trigger);
    Vec end = asker.centre - vec_from(target.row->centre);
    Vec moved = vec_from(asking->displacement);
    Vec path = moved - displacement_at(physics, target.row, asker.centre - moved);
    bool is_inside = pawl_target_separation(&target, asker.shape, end).distance < 0;
    if (!is_inside && !was_inside && !vec_is_zero(path)) {
        float fraction;
        Vec normal;
        is_inside =
            pawl_target_separation(&target, asker.shape, end - path).distance < -CLEARLY_INSIDE ||
            (pawl_target_cast(&target, asker.shape, end - path, path, &fraction, &normal) &&
             (1 - fraction) * -vec_dot(path, normal) > CLEARLY_INSIDE);
    }
    OverlapRow *kept = is_inside ? find_room(merge, visitor) : NULL;
    if (kept) {
        *kept = pair;
        report(physics, was_inside ? PAWL_OVERLAP_STAY : PAWL_OVERLAP_BEGIN, pair);
    } else if (was_inside) {
        report(physics, PAWL_OVERLAP_END, pair);
    }
}

/* Returns how many pairs the first visitors need. */
static uint32_t list_pairs(PawlPhysics *physics, uint32_t old_count, uint32_t reserved)
{
    PairMerge merge = {
        .physics = physics,
        .old = physics->old_overlaps,
        .old_end = physics->old_overlaps + old_count,
        .reserved = reserved,
    };
    physics->tables.overlaps->count = 0;
    physics->overlap_event_count = 0;

    const Tree *triggers = broadphase_tree(physics->broadphase, TREE_TRIGGERS);
    uint32_t slots =
        tree_has_layers(triggers, PAWL_ALL_LAYERS) ? physics->tables.colliders->count : 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        const ColliderRow *visitor = collider_in(physics, slot);
        if (!is_live(visitor->generation) || visitor->role != PAWL_ROLE_SOLID) {
            continue;
        }
        Box path = collider_path_box(visitor);
        uint32_t *ids = physics->ids;
        uint32_t count = (uint32_t)(pawl_tree_gather(triggers->nodes, 0, 1, box_padded(path),
                                                     visitor->mask, ids) -
                                    ids);
        pawl_sort_ids(ids, count);
        for (uint32_t i = 0; i < count; i++) {
            if (box_touches(box_padded(path), collider_path_box(collider_with(physics, ids[i])))) {
                update_pair(&merge, slot, slot_of(ids[i]));
            }
        }
    }
    for (; merge.old < merge.old_end; merge.old++) {
        report(physics, PAWL_OVERLAP_END, *merge.old);
    }
    return merge.firsts;
}

PawlOverlapList pawl_physics_update_overlaps(PawlPhysics *physics)
{
    PAWL_STANDARD_FLOATS;
    PawlTable *pairs = physics->tables.overlaps;
    uint32_t old_count = pairs->count;
    uint32_t refusals = pairs->refusals;
    memcpy(physics->old_overlaps, pairs->rows, old_count * sizeof(OverlapRow));
    uint32_t firsts = list_pairs(physics, old_count, 0);
    if (pairs->refusals != refusals && firsts > 0) {
        pairs->refusals = refusals;
        list_pairs(physics, old_count, firsts);
    }
    return pawl_physics_overlap_events(physics);
}

PawlOverlapList pawl_physics_overlap_events(const PawlPhysics *physics)
{
    return (PawlOverlapList){physics->overlap_events, physics->overlap_event_count};
}
