/* Each body caches its broadphase query, so that a step in which no fat box changes searches no
 * tree. */
#include "dynamics.h"

/* Drops the list of each collider whose fat box has changed, and of those that the new box
 * touches. A neighbour that has left stays listed, and the narrowphase rejects it. */
void pawl_forget_changed_neighbours(PawlPhysics *physics)
{
    Broadphase *broadphase = physics->broadphase;
    Neighbours *lists = physics->dynamics->neighbours;
    pawl_broadphase_flush(broadphase);
    bool forget_all = broadphase->moved_count > physics->dynamics->awake_count / 2;
    for (uint32_t slot = 0; forget_all && slot < broadphase->slots; slot++) {
        lists[slot].known = false;
    }
    for (uint32_t i = 0; i < broadphase->moved_count; i++) {
        Proxy *proxy = &broadphase->proxies[broadphase->moved[i]];
        proxy->moved = false;
        lists[broadphase->moved[i]].known = false;
        if (!forget_all && proxy->current_tree == TREE_SOLIDS) {
            const uint32_t *end = gather_moving(physics, proxy->box);
            for (const uint32_t *id = physics->ids; id < end; id++) {
                lists[slot_of(*id)].known = false;
            }
        }
    }
    broadphase->moved_count = 0;
}

const uint32_t *pawl_list_neighbours(PawlPhysics *physics, uint32_t slot, uint32_t *count)
{
    Neighbours *list = &physics->dynamics->neighbours[slot];

    uint32_t *ids = physics->outer_ids;
    const uint32_t *end =
        gather_solids(physics, physics->broadphase->proxies[slot].box, PAWL_ALL_LAYERS);
    uint32_t found = 0;
    for (const uint32_t *id = physics->ids; id < end; id++) {
        ids[found] = *id;
        found += *id != (ID_MOVING | slot);
    }
    pawl_sort_ids(ids, found);
    list->known = found <= MAX_NEIGHBOURS;
    list->count = list->known ? found : 0;
    for (uint32_t i = 0; i < list->count; i++) {
        list->ids[i] = ids[i];
    }
    *count = found;
    return ids;
}
