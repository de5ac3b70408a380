/* Lays the joints out as each area's portals. */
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

/* Groups the areas that are joined by walking, and notes the groups that something leads into. */
static void find_perches(const Bake *bake, Area *areas, bool *entered)
{
    for (uint32_t area = 0; area < bake->patches.count; area++) {
        areas[area].group = area;
    }
    for (size_t i = 0; i < bake->joints.count; i++) {
        const Joint *joint = &bake->joints.items[i];
        if (joint->kind == PORTAL_WALK) {
            uint32_t from = find_group(areas, joint->from);
            uint32_t to = find_group(areas, joint->to);
            areas[from > to ? from : to].group = from > to ? to : from;
        }
    }
    for (uint32_t area = 0; area < bake->patches.count; area++) {
        areas[area].group = areas[areas[area].group].group;
    }
    for (size_t i = 0; i < bake->joints.count; i++) {
        const Joint *joint = &bake->joints.items[i];
        entered[areas[joint->to].group] |= areas[joint->from].group != areas[joint->to].group;
    }
}

static bool leaves_perch(const Joint *joint, const Area *areas, const bool *entered)
{
    return areas[joint->from].group != areas[joint->to].group && !entered[areas[joint->from].group];
}

static Portal portal_of(const Joint *joint, const Mesh *mesh)
{
    Portal portal = {.line = metres(joint->line),
                     .low = metres(joint->low),
                     .high = metres(joint->high),
                     .area = joint->to,
                     .link = joint->link,
                     .kind = joint->kind,
                     .axis = joint->axis,
                     .sign = joint->sign};
    if (joint->kind == PORTAL_LINK) {
        portal.line = mesh->links[joint->link].from.feet.x;
        portal.low = portal.high = mesh->links[joint->link].from.feet.z;
    }
    portal.aim_low = portal.low;
    portal.aim_high = portal.high;
    return portal;
}

/* Whether floor as good as the area's own goes on round the given end of one of its portals. */
static bool is_open_beyond(const Mesh *mesh, const Area *area, const Portal *portal, int sign)
{
    float end = sign > 0 ? portal->high : portal->low;
    bool at_corner = end == (sign > 0 ? area->max : area->min)[!portal->axis];
    /* At the area's corner, the next portal is on the next side and ends on this one's line. */
    int axis = portal->axis ^ at_corner;
    int side = at_corner ? sign : portal->sign;
    float meeting = at_corner ? portal->line : end;
    bool meets_with_high = at_corner ? portal->sign > 0 : sign < 0;
    uint32_t found = 0;
    for (uint32_t i = area->first_portal; i < area[1].first_portal; i++) {
        const Portal *next = &mesh->portals[i];
        bool meets = ((meets_with_high ? next->high : next->low) == meeting) &
                     (next->axis == axis) & (next->sign == side) & (next->kind == portal->kind);
        found = meets ? i + 1 : found;
    }
    return found && (area->brink || !mesh->areas[mesh->portals[found - 1].area].brink);
}

static void keep_clear_of_corners(const Mesh *mesh, Joint *joint, Portal *out, Portal *back)
{
    bool *corner = joint->corner;
    for (int end = 0; end < 2 && !joint->corners_known; end++) {
        corner[end] = !is_open_beyond(mesh, &mesh->areas[joint->from], out, 2 * end - 1) ||
                      (back && !is_open_beyond(mesh, &mesh->areas[joint->to], back, 2 * end - 1));
    }
    joint->corners_known = true;
    float room = (out->high - out->low) * 0.5f;
    float clearance = pawl_min(CORNER_CLEARANCE, room);
    out->aim_low += corner[0] ? clearance : 0;
    out->aim_high = pawl_max(out->aim_low, out->aim_high - (corner[1] ? clearance : 0));
    if (back) {
        back->aim_low = out->aim_low;
        back->aim_high = out->aim_high;
    }
}

/* `slots` receives, for each joint, the index of its portal in each of its areas. */
static void lay_out(Bake *bake, Mesh *mesh, const bool *entered, uint32_t (*slots)[2])
{
    for (size_t i = 0; i < bake->joints.count; i++) {
        const Joint *joint = &bake->joints.items[i];
        bool perch = leaves_perch(joint, mesh->areas, entered);
        mesh->areas[joint->from].first_portal++;
        mesh->areas[joint->to].first_portal += !perch;
        mesh->perch_exit_count += perch;
    }
    for (uint32_t area = 0; area <= mesh->area_count; area++) {
        size_t count = mesh->areas[area].first_portal;
        job_spend(&bake->job, count * count / 4);
        mesh->portal_count = mesh->areas[area].first_portal += mesh->portal_count;
    }
    mesh->portals = pawl_bake_keep(bake, mesh->portal_count, sizeof *mesh->portals);
    mesh->perch_exits = pawl_bake_keep(bake, mesh->perch_exit_count, sizeof *mesh->perch_exits);
    PerchExit *perch_exit = mesh->perch_exits;
    for (size_t i = 0; i < bake->joints.count && !bake->job.failed; i++) {
        const Joint *joint = &bake->joints.items[i];
        Portal portal = portal_of(joint, mesh);
        slots[i][0] = --mesh->areas[joint->from].first_portal;
        mesh->portals[slots[i][0]] = portal;
        if (leaves_perch(joint, mesh->areas, entered)) {
            *perch_exit++ = (PerchExit){joint->from, slots[i][0]};
            continue;
        }
        portal.area = joint->from;
        portal.sign = (int8_t)-portal.sign;
        portal.kind = joint->kind == PORTAL_WALK ? PORTAL_WALK : PORTAL_ARRIVAL;
        slots[i][1] = --mesh->areas[joint->to].first_portal;
        mesh->portals[slots[i][1]] = portal;
    }
}

void pawl_bake_portals(Bake *bake, Mesh *mesh)
{
    bool *entered = pawl_job_alloc(&bake->job, mesh->area_count, sizeof *entered);
    uint32_t(*slots)[2] = pawl_job_alloc(&bake->job, bake->joints.count, sizeof *slots);
    if (entered && slots) {
        find_perches(bake, mesh->areas, entered);
        lay_out(bake, mesh, entered, slots);
        for (size_t i = 0; i < bake->joints.count && !bake->job.failed; i++) {
            Joint *joint = &bake->joints.items[i];
            Portal *back = joint->kind == PORTAL_WALK ? &mesh->portals[slots[i][1]] : NULL;
            keep_clear_of_corners(mesh, joint, &mesh->portals[slots[i][0]], back);
            if (back) {
                mesh->areas[joint->from].near_brink |= mesh->areas[joint->to].brink;
                mesh->areas[joint->to].near_brink |= mesh->areas[joint->from].brink;
            }
        }
    }
    pawl_free(bake->job.allocator, entered);
    pawl_free(bake->job.allocator, slots);
}
