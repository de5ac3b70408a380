/* Lays the connections out as each area's portals. */
#include "bake.h"

/* Bodies aim this far from a corner, where the opening allows. */
#define CORNER_CLEARANCE 0.2f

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
        if (connection->kind == PORTAL_WALK) {
            uint32_t from = find_group(areas, connection->from);
            uint32_t to = find_group(areas, connection->to);
            areas[from > to ? from : to].group = from > to ? to : from;
        }
    }
    for (uint32_t area = 0; area < bake->areas.count; area++) {
        areas[area].group = areas[areas[area].group].group;
    }
    for (size_t i = 0; i < bake->connections.count; i++) {
        const Connection *connection = &bake->connections.items[i];
        uint32_t group = areas[connection->to].group;
        areas[group].perch &= areas[connection->from].group == group;
    }
    for (uint32_t area = 0; area < bake->areas.count; area++) {
        areas[area].perch = areas[areas[area].group].perch;
    }
}

Portal pawl_portal_out(const Connection *connection, const Mesh *mesh)
{
    Portal portal = {.line = metres(connection->line),
                     .low = metres(connection->low),
                     .high = metres(connection->high),
                     .area = connection->to,
                     .link = connection->link,
                     .kind = connection->kind,
                     .axis = connection->axis,
                     .sign = connection->sign};
    if (connection->kind == PORTAL_LINK) {
        portal.line = mesh->links[connection->link].from.feet.x;
        portal.low = portal.high = mesh->links[connection->link].from.feet.z;
    }
    portal.aim_low = portal.low;
    portal.aim_high = portal.high;
    return portal;
}

Portal pawl_portal_in(const Connection *connection, const Mesh *mesh)
{
    Portal portal = pawl_portal_out(connection, mesh);
    portal.area = connection->from;
    portal.sign = (int8_t)-portal.sign;
    portal.kind = connection->kind == PORTAL_WALK ? PORTAL_WALK : PORTAL_ARRIVAL;
    return portal;
}

/* Whether another portal adjoins the given end of this one, so that the end is no corner. One that
 * leads from firm floor onto a brink does not count. */
static bool is_open_beyond(const Mesh *mesh, const Area *area, const Portal *portal, int sign)
{
    float end = sign > 0 ? portal->high : portal->low;
    bool at_corner = end == (sign > 0 ? area->floor.max : area->floor.min)[!portal->axis];
    /* At the area's corner, the next portal is on the next side and ends on this one's line. */
    int axis = portal->axis ^ at_corner;
    int side = at_corner ? sign : portal->sign;
    float meeting = at_corner ? portal->line : end;
    bool meets_with_high = at_corner ? portal->sign > 0 : sign < 0;
    uint32_t found = 0;
    for (uint32_t i = 0; i < area->portal_count; i++) {
        const Portal *next = &area->portals[i];
        bool meets = ((meets_with_high ? next->high : next->low) == meeting) &
                     (next->axis == axis) & (next->sign == side) & (next->kind == portal->kind);
        found = meets ? i + 1 : found;
    }
    return found && (area->brink || !mesh->areas[area->portals[found - 1].area].brink);
}

void pawl_portal_aim(const Mesh *mesh, const Area *area, Portal *portal, Portal *back)
{
    bool corner[2];
    for (int end = 0; end < 2; end++) {
        corner[end] =
            !is_open_beyond(mesh, area, portal, 2 * end - 1) ||
            (back && !is_open_beyond(mesh, &mesh->areas[portal->area], back, 2 * end - 1));
    }
    float clearance = pawl_min(CORNER_CLEARANCE, (portal->high - portal->low) * 0.5f);
    portal->aim_low = portal->low + (corner[0] ? clearance : 0);
    portal->aim_high = pawl_max(portal->aim_low, portal->high - (corner[1] ? clearance : 0));
    if (back) {
        back->aim_low = portal->aim_low;
        back->aim_high = portal->aim_high;
    }
}

/* Counts each area's portals, and points it at the end of its list. */
static void reserve_lists(Bake *bake, Mesh *mesh)
{
    for (size_t i = 0; i < bake->connections.count; i++) {
        const Connection *connection = &bake->connections.items[i];
        mesh->areas[connection->from].portal_count++;
        mesh->areas[connection->to].portal_count++;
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
        *pairs[i].out = pawl_portal_out(connection, mesh);
        Portal *in = --mesh->areas[connection->to].portals;
        *in = pawl_portal_in(connection, mesh);
        pairs[i].back = connection->kind == PORTAL_WALK ? in : NULL;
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
            Area *to = &mesh->areas[bake->connections.items[i].to];
            pawl_portal_aim(mesh, from, pairs[i].out, pairs[i].back);
            if (pairs[i].back) {
                from->near_brink |= to->brink;
                to->near_brink |= from->brink;
            }
        }
    }
    pawl_free(bake->job.allocator, pairs);
}
