/* Lays the connections out as each area's portals. */
#include "bake.h"

/* Bodies aim this far from a corner, where the opening allows. */
#define CORNER_CLEARANCE 0.2f
#define TOUCHING 0.003f

static uint32_t find_group(Area *areas, uint32_t area)
{
    while (areas[area].group != area) {
        area = areas[area].group = areas[areas[area].group].group;
    }
    return area;
}

/* Groups the areas that are joined by walking, with a union-find. A group that nothing leads into
 * stays a perch. */
static void find_groups(const Bake *bake, Area *areas)
{
    for (uint32_t area = 0; area < bake->areas.count; area++) {
        areas[area].group = area;
    }
    for (size_t i = 0; i < bake->connections.count; i++) {
        const Connection *connection = &bake->connections.items[i];
        if (connection->portal.kind == PORTAL_WALK) {
            uint32_t from = find_group(areas, connection->from);
            uint32_t to = find_group(areas, connection->portal.area);
            areas[from > to ? from : to].group = from > to ? to : from;
        }
    }
    for (uint32_t area = 0; area < bake->areas.count; area++) {
        areas[area].group = areas[areas[area].group].group;
    }
    for (size_t i = 0; i < bake->connections.count; i++) {
        const Connection *connection = &bake->connections.items[i];
        uint32_t group = areas[connection->portal.area].group;
        areas[group].perch &= areas[connection->from].group == group;
    }
    for (uint32_t area = 0; area < bake->areas.count; area++) {
        areas[area].perch = areas[areas[area].group].perch;
    }
}

Portal pawl_portal_in(const Connection *connection)
{
    const Portal *out = &connection->portal;
    Portal in = {.normal = glms_vec2_negate(out->normal),
                 .line = -out->line,
                 .low = -out->high,
                 .high = -out->low,
                 .area = connection->from,
                 .kind = out->kind == PORTAL_WALK ? PORTAL_WALK : PORTAL_ARRIVAL,
                 .is_link = out->is_link};
    in.link = out->is_link ? out->link : 0;
    return in;
}

enum { LOW_END = 1, HIGH_END = 2 };

/* The ends of a portal at which another of its kind goes on, so that they are no corners. One that
 * leads from firm floor onto a brink does not count. */
static unsigned open_ends(const Mesh *mesh, const Area *area, const Portal *portal)
{
    PawlVec2 low = portal_point(portal, portal->low);
    PawlVec2 high = portal_point(portal, portal->high);
    unsigned open = 0;
    for (const Portal *next = area->portals; next < area->portals + area->portal_count; next++) {
        /* Portals run the same way round their area, so a low end meets a high one. */
        bool at_low =
            fabsf(portal_past(next, low)) + fabsf(portal_along(next, low) - next->high) < TOUCHING;
        bool at_high =
            fabsf(portal_past(next, high)) + fabsf(portal_along(next, high) - next->low) < TOUCHING;
        bool counts = (next != portal) & (next->kind == portal->kind) &
                      (area->brink | !mesh->areas[next->area].brink);
        open |= (unsigned)(at_low * LOW_END | at_high * HIGH_END) * counts;
    }
    return open;
}

void pawl_portal_aim(const Mesh *mesh, const Area *area, Portal *portal, Portal *back)
{
    unsigned open = open_ends(mesh, area, portal);
    if (back && open) {
        unsigned behind = open_ends(mesh, &mesh->areas[portal->area], back);
        open &= (behind & HIGH_END ? LOW_END : 0U) | (behind & LOW_END ? HIGH_END : 0U);
    }
    float middle = (portal->low + portal->high) * 0.5f;
    float low = open & LOW_END ? portal->low : pawl_min(portal->low + CORNER_CLEARANCE, middle);
    float high = open & HIGH_END ? portal->high : pawl_max(portal->high - CORNER_CLEARANCE, middle);
    /* No aim is -0, so that the bits are the same whichever side works them out. */
    portal->aim_low = 0 + low;
    portal->aim_high = 0 + high;
    if (back) {
        back->aim_low = 0 - high;
        back->aim_high = 0 - low;
    }
}

/* Counts each area's portals, and points it at the end of its list. */
static void reserve_lists(Bake *bake, Mesh *mesh)
{
    for (size_t i = 0; i < bake->connections.count; i++) {
        const Connection *connection = &bake->connections.items[i];
        mesh->areas[connection->from].portal_count++;
        mesh->areas[connection->portal.area].portal_count++;
    }
    mesh->portal_count = 2 * (uint32_t)bake->connections.count;
    mesh->portals = job_alloc(&bake->job, mesh->portal_count, sizeof *mesh->portals);
    Portal *end = mesh->portals;
    for (uint32_t area = 0; end && area < mesh->area_count; area++) {
        size_t count = mesh->areas[area].portal_count;
        job_spend(&bake->job, count * count / 4);
        mesh->areas[area].portals = end += count;
    }
}

/* The two portals that a connection became. */
typedef struct PortalPair {
    Portal *out, *back; /* `back` is NULL unless it is a walk */
} PortalPair;

static void fill_lists(Bake *bake, Mesh *mesh, PortalPair *pairs)
{
    for (size_t i = 0; i < bake->connections.count && !bake->job.failed; i++) {
        const Connection *connection = &bake->connections.items[i];
        pairs[i].out = --mesh->areas[connection->from].portals;
        *pairs[i].out = connection->portal;
        Portal *in = --mesh->areas[connection->portal.area].portals;
        *in = pawl_portal_in(connection);
        pairs[i].back = connection->portal.kind == PORTAL_WALK ? in : NULL;
    }
}

void pawl_bake_portals(Bake *bake, Mesh *mesh)
{
    PortalPair *pairs = job_alloc(&bake->job, bake->connections.count, sizeof *pairs);
    if (pairs) {
        find_groups(bake, mesh->areas);
        reserve_lists(bake, mesh);
        fill_lists(bake, mesh, pairs);
        for (size_t i = 0; i < bake->connections.count && !bake->job.failed; i++) {
            Area *from = &mesh->areas[bake->connections.items[i].from];
            Area *to = &mesh->areas[bake->connections.items[i].portal.area];
            if (!pairs[i].out->is_link) {
                pawl_portal_aim(mesh, from, pairs[i].out, pairs[i].back);
            }
            if (pairs[i].back) {
                from->near_brink |= to->brink;
                to->near_brink |= from->brink;
            }
        }
    }
    pawl_free(bake->job.allocator, pairs);
}
