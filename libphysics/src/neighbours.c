#include "dynamics.h"

/* A list is forgotten when the collider's own box changes, or another's comes to touch it. One that
 * has left stays listed, harmlessly. */
void pawl_forget_changed_neighbours(PawlPhysics *physics)
{
    Index *index = physics->index;
    Neighbours *lists = physics->dynamics->neighbours;
    pawl_index_catch_up(index);
    bool forget_all = index->unannounced_count > physics->dynamics->awake_count / 2;
    for (uint32_t slot = 0; forget_all && slot < index->slots; slot++) {
        lists[slot].known = false;
    }
    for (uint32_t i = 0; i < index->unannounced_count; i++) {
        Leaf *leaf = &index->leaves[index->unannounced[i]];
        leaf->unannounced = false;
        lists[index->unannounced[i]].known = false;
        if (!forget_all && leaf->planted == TREE_SOLIDS) {
            const uint32_t *end = gather_moving(physics, leaf->box);
            for (const uint32_t *id = physics->ids; id < end; id++) {
                lists[slot_of(*id)].known = false;
            }
        }
    }
    index->unannounced_count = 0;
}

const uint32_t *pawl_list_neighbours(PawlPhysics *physics, uint32_t slot, uint32_t *count)
{
    Neighbours *list = &physics->dynamics->neighbours[slot];

    uint32_t *ids = physics->outer_ids;
    const uint32_t *end = gather_solids(physics, physics->index->leaves[slot].box, PAWL_ALL_LAYERS);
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
