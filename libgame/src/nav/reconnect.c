/* Giving areas their portals after a rebake has replaced some of them.
 *
 * An area's list holds those of its baked portals that still lead somewhere, in the bake's order,
 * and then the rest, sorted. So the list does not depend on the order in which obstacles came. */
#include "rebake.h"

static void connect_pair(Rebake *rebake, NumberedArea fresh, uint32_t other)
{
    const DynamicMesh *dynamic = rebake->target;
    bool seen_from_other = rebake->fresh.has[other] && other <= fresh.number;
    if (!seen_from_other && !dynamic->mesh->areas[other].removed) {
        NumberedArea neighbour = {dynamic_area(dynamic, other), other};
        pawl_bake_connect(&rebake->bake, fresh, neighbour);
        pawl_bake_connect(&rebake->bake, neighbour, fresh);
    }
}

/* The bake already has the connections between two baked areas. */
static void connect_fresh(Rebake *rebake, uint32_t index)
{
    const DynamicMesh *dynamic = rebake->target;
    const Mesh *mesh = dynamic->mesh;
    NumberedArea fresh = {dynamic_area(dynamic, index), index};
    Box around = bake_area_box(fresh.area);
    around.min[2] -= rebake->bake.drop + 1;
    around.max[2] += rebake->bake.drop + 1;
    for (uint32_t i = 0, count = pawl_box_grid_find(mesh->added, around); i < count; i++) {
        connect_pair(rebake, fresh, mesh->baked_count + mesh->added->found[i]);
    }
    TreeWalk walk = tree_walk(&mesh->tree, around);
    for (uint32_t other = 0; index >= mesh->baked_count && tree_next(&walk, &other);) {
        connect_pair(rebake, fresh, other);
    }
}

/* End 2n + 1 is the `from` of connection n, and the next is its `to`. Lists end at 0. */
static void list_ends(Rebake *rebake)
{
    for (uint32_t end = 1; end <= 2 * rebake->bake.connections.count; end++) {
        const Connection *connection = &rebake->bake.connections.items[(end - 1) / 2];
        uint32_t area = end % 2 ? connection->from : connection->portal.area;
        index_set_add(&rebake->dirty, area);
        rebake->next_end[end] = rebake->first_end[area];
        rebake->first_end[area] = end;
    }
}

/* Closes the gaps that disused lists have left. */
static void compact_portals(DynamicMesh *dynamic)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < dynamic->portals_used;) {
        uint32_t owner = dynamic->portal_owners[i];
        Area *area = &dynamic->mesh->areas[owner];
        if (area->portals != &dynamic->portals[i] || area->portal_count == 0) {
            i++;
            continue;
        }
        area->portals = &dynamic->portals[kept];
        for (uint32_t end = i + area->portal_count; i < end; i++, kept++) {
            dynamic->portals[kept] = dynamic->portals[i];
            dynamic->portal_owners[kept] = owner;
        }
    }
    dynamic->portals_used = kept;
}

static bool portal_precedes(const Mesh *mesh, const Portal *a, const Portal *b)
{
    if (a->area != b->area) {
        return pawl_area_precedes(mesh, a->area, b->area);
    }
    if (a->kind != b->kind) {
        return a->kind < b->kind;
    }
    if (!is_same_point(a->normal, b->normal)) {
        return a->normal.x != b->normal.x ? a->normal.x < b->normal.x : a->normal.y < b->normal.y;
    }
    return a->low != b->low ? a->low < b->low : a->line < b->line;
}

/* Adds a portal to the list that is being written, keeping it sorted from `sorted_from` on. */
static void insert_portal(Rebake *rebake, uint32_t owner, Portal portal, uint32_t sorted_from)
{
    DynamicMesh *dynamic = rebake->target;
    if (dynamic->portals_used == dynamic->portal_capacity) {
        rebake->bake.job.failed = true;
        return;
    }
    uint32_t at = dynamic->portals_used++;
    dynamic->portal_owners[at] = owner;
    for (; at > sorted_from && portal_precedes(dynamic->mesh, &portal, &dynamic->portals[at - 1]);
         at--) {
        dynamic->portals[at] = dynamic->portals[at - 1];
    }
    dynamic->portals[at] = portal;
}

static bool is_baked_portal(const Mesh *mesh, uint32_t area, const Portal *portal)
{
    return area < mesh->baked_count && portal->area < mesh->baked_count;
}

/* Whether a portal that a rebake made earlier still holds. */
static bool survives(const Rebake *rebake, uint32_t area, const Portal *portal)
{
    const Mesh *mesh = rebake->target->mesh;
    return !is_baked_portal(mesh, area, portal) && !mesh->areas[portal->area].removed &&
           !rebake->fresh.has[portal->area];
}

static bool is_as_baked(const Rebake *rebake, uint32_t index)
{
    const DynamicMesh *dynamic = rebake->target;
    const Area *areas = dynamic->mesh->areas;
    const Area *baked = &dynamic->baked->areas[index];
    bool same = rebake->first_end[index] == 0;
    for (uint32_t i = 0; same && i < baked->portal_count; i++) {
        same = !areas[baked->portals[i].area].removed;
    }
    for (uint32_t i = 0; same && i < areas[index].portal_count; i++) {
        same = !survives(rebake, index, &areas[index].portals[i]);
    }
    return same;
}

static void write_portals(Rebake *rebake, uint32_t index)
{
    DynamicMesh *dynamic = rebake->target;
    const Mesh *mesh = dynamic->mesh;
    Area *area = &mesh->areas[index];
    const Area *baked = index < mesh->baked_count ? &dynamic->baked->areas[index] : NULL;
    if (baked && is_as_baked(rebake, index)) {
        area->portals = baked->portals;
        area->portal_count = baked->portal_count;
        return;
    }
    uint32_t first = dynamic->portals_used;
    for (uint32_t i = 0; baked && i < baked->portal_count; i++) {
        if (!mesh->areas[baked->portals[i].area].removed) {
            insert_portal(rebake, index, baked->portals[i], dynamic->portals_used);
        }
    }
    uint32_t sorted_from = dynamic->portals_used;
    for (uint32_t i = 0; i < area->portal_count; i++) {
        if (survives(rebake, index, &area->portals[i])) {
            insert_portal(rebake, index, area->portals[i], sorted_from);
        }
    }
    for (uint32_t end = rebake->first_end[index]; end; end = rebake->next_end[end]) {
        const Connection *connection = &rebake->bake.connections.items[(end - 1) / 2];
        Portal portal = end % 2 ? connection->portal : pawl_portal_in(connection);
        insert_portal(rebake, index, portal, sorted_from);
    }
    area->portals = &dynamic->portals[first];
    area->portal_count = dynamic->portals_used - first;
}

/* The most room that the dirty areas' new lists can take. */
static size_t portals_needed(const Rebake *rebake)
{
    const DynamicMesh *dynamic = rebake->target;
    size_t needed = 2 * rebake->bake.connections.count;
    for (uint32_t i = 0; i < rebake->dirty.count; i++) {
        uint32_t index = rebake->dirty.members[i];
        needed += dynamic->mesh->areas[index].portal_count;
        needed +=
            index < dynamic->baked->area_count ? dynamic->baked->areas[index].portal_count : 0;
    }
    return needed;
}

/* The other side of a walk. */
static Portal *portal_back(const Mesh *mesh, uint32_t from, const Portal *portal)
{
    Portal *back = mesh->areas[portal->area].portals;
    while (back->area != from || back->kind != PORTAL_WALK || back->line != -portal->line ||
           back->low != -portal->high ||
           !is_same_point(back->normal, glms_vec2_negate(portal->normal))) {
        back++;
    }
    return back;
}

/* A portal between two baked areas keeps the aim that the bake gave it. */
static void aim_portals(const Rebake *rebake, uint32_t index)
{
    const Mesh *mesh = rebake->target->mesh;
    Area *area = &mesh->areas[index];
    area->near_brink = area->brink;
    for (uint32_t i = 0; i < area->portal_count; i++) {
        Portal *portal = &area->portals[i];
        bool walk = portal->kind == PORTAL_WALK;
        bool done_from_other = walk && rebake->dirty.has[portal->area] && portal->area < index;
        area->near_brink |= walk && mesh->areas[portal->area].brink;
        if (portal->kind != PORTAL_ARRIVAL && !is_baked_portal(mesh, index, portal) &&
            !done_from_other) {
            pawl_portal_aim(mesh, area, portal, walk ? portal_back(mesh, index, portal) : NULL);
        }
    }
}

/* New areas start as perches. This clears the flag wherever a way leads from an area without it. */
static void update_perches(Rebake *rebake)
{
    Area *areas = rebake->target->mesh->areas;
    IndexSet *queue = &rebake->fresh; /* which is not needed again */
    index_set_clear(queue);
    for (uint32_t i = 0; i < rebake->dirty.count; i++) {
        if (!areas[rebake->dirty.members[i]].perch) {
            index_set_add(queue, rebake->dirty.members[i]);
        }
    }
    for (uint32_t next = 0; next < queue->count; next++) {
        const Area *area = &areas[queue->members[next]];
        for (uint32_t i = 0; i < area->portal_count; i++) {
            const Portal *portal = &area->portals[i];
            if (portal->kind != PORTAL_ARRIVAL && areas[portal->area].perch) {
                areas[portal->area].perch = false;
                index_set_add(queue, portal->area);
                index_set_add(&rebake->dirty, portal->area);
            }
        }
    }
}

void pawl_rebake_portals(Rebake *rebake)
{
    DynamicMesh *dynamic = rebake->target;
    const Job *job = &rebake->bake.job;
    const IndexSet *dirty = &rebake->dirty;
    rebake->bake.connections.count = 0;
    for (uint32_t i = 0; i < rebake->fresh.count && !job->failed; i++) {
        connect_fresh(rebake, rebake->fresh.members[i]);
    }
    list_ends(rebake);
    if (portals_needed(rebake) > dynamic->portal_capacity - dynamic->portals_used) {
        compact_portals(dynamic);
    }
    for (uint32_t i = 0; i < dirty->count; i++) {
        if (!dynamic->mesh->areas[dirty->members[i]].removed && !job->failed) {
            write_portals(rebake, dirty->members[i]);
        }
        rebake->first_end[dirty->members[i]] = 0;
    }
    for (uint32_t i = 0; i < dirty->count && !job->failed; i++) {
        aim_portals(rebake, dirty->members[i]);
    }
    if (!job->failed) {
        update_perches(rebake);
    }
}
