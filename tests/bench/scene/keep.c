#include "keep.h"

#include <math.h>
#include <stdlib.h>

static const float THICKNESS = 0.5f;
static const float FOUNDATION = -1;
static const float RISER = 0.3f;
static const float TREAD = 0.5f;
static const float HALF_DOOR = 1.5f;
static const float LINTEL = 4.5f;
static const float CEILING = 7;

typedef struct Span {
    float from, to;
} Span;

static uint32_t below(Keep *keep, uint32_t bound)
{
    return pawl_random_below(&keep->random, bound);
}

/* `along` is on `axis` and `across` on the other, both from the room's middle; `up` is absolute. */
static void add_box(Keep *keep, const Room *room, int axis, Span along, Span up, Span across)
{
    if (!pawl_array_reserve(NULL, &keep->boxes, 1)) {
        abort();
    }
    PawlBounds box = {room->middle, room->middle};
    box.min.raw[axis] += pawl_min(along.from, along.to);
    box.max.raw[axis] += pawl_max(along.from, along.to);
    box.min.raw[2 - axis] += pawl_min(across.from, across.to);
    box.max.raw[2 - axis] += pawl_max(across.from, across.to);
    box.min.y = up.from;
    box.max.y = up.to;
    keep->boxes.items[keep->boxes.count++] = box;
}

static Span around(float middle, float half)
{
    return (Span){middle - half, middle + half};
}

static Room *room_beside(const Keep *keep, const Room *room, int axis, bool higher)
{
    int index = (int)(room - keep->rooms);
    int place = (axis == 0 ? index % keep->side : index / keep->side) + (higher ? 1 : -1);
    int stride = (axis == 0 ? 1 : keep->side) * (higher ? 1 : -1);
    return place >= 0 && place < keep->side ? &keep->rooms[index + stride] : NULL;
}

Room *keep_next_room(const Keep *keep, const Room *room, int axis, bool higher)
{
    return room->doors[axis][higher] ? room_beside(keep, room, axis, higher) : NULL;
}

static void open_door(Room *room, Room *next, int axis, bool higher)
{
    room->doors[axis][higher] = next->doors[axis][!higher] = true;
}

static bool has_door(const Room *room)
{
    return room->doors[0][0] || room->doors[0][1] || room->doors[2][0] || room->doors[2][1];
}

/* A random walk opens a door into each room that it has not seen, which makes a spanning tree; a
 * share of the remaining walls then get doors too. */
static void connect_rooms(Keep *keep)
{
    int count = keep->side * keep->side;
    Room *room = keep->rooms;
    for (int seen = 1; seen < count;) {
        int axis = 2 * (int)below(keep, 2);
        bool higher = below(keep, 2);
        Room *next = room_beside(keep, room, axis, higher);
        if (next && !has_door(next)) {
            open_door(room, next, axis, higher);
            seen++;
        }
        room = next ? next : room;
    }
    for (int i = 0; i < 2 * count; i++) {
        Room *next = room_beside(keep, &keep->rooms[i / 2], i % 2 * 2, true);
        if (next && below(keep, 10) < 3) {
            open_door(&keep->rooms[i / 2], next, i % 2 * 2, true);
        }
    }
}

static void build_wall(Keep *keep, const Room *room, int axis, bool higher)
{
    float sign = higher ? 1 : -1;
    Span depth = {sign * room->half[axis], sign * (room->half[axis] + THICKNESS)};
    Span full_height = {FOUNDATION, CEILING + THICKNESS};
    float end = room->half[2 - axis] + (axis == 0 ? THICKNESS : 0);
    if (!room->doors[axis][higher]) {
        add_box(keep, room, axis, depth, full_height, around(0, end));
        return;
    }
    add_box(keep, room, axis, depth, full_height, (Span){-end, -HALF_DOOR});
    add_box(keep, room, axis, depth, full_height, (Span){HALF_DOOR, end});
    add_box(keep, room, axis, depth, (Span){LINTEL, full_height.to}, around(0, HALF_DOOR));
}

static void build_passage(Keep *keep, const Room *room, const Room *next, int axis)
{
    Span length = {room->half[axis], KEEP_PITCH - next->half[axis]};
    float rise = next->middle.y - room->middle.y;
    int stairs = (int)roundf(fabsf(rise) / RISER);
    float from = length.from;
    for (int stair = 0; stair <= stairs; stair++) {
        float to = stair == stairs ? length.to : from + (stair == 0 ? 1 : TREAD);
        float top = room->middle.y + (rise < 0 ? -RISER : RISER) * (float)stair;
        add_box(keep, room, axis, (Span){from, to}, (Span){FOUNDATION, top}, around(0, HALF_DOOR));
        from = to;
    }
    Span between_walls = {length.from + THICKNESS, length.to - THICKNESS};
    add_box(keep, room, axis, between_walls, (Span){LINTEL, LINTEL + THICKNESS},
            around(0, HALF_DOOR));
    for (int sign = -1; sign <= 1; sign += 2) {
        add_box(keep, room, axis, between_walls, (Span){FOUNDATION, LINTEL + THICKNESS},
                (Span){(float)sign * HALF_DOOR, (float)sign * (HALF_DOOR + THICKNESS)});
    }
}

/* A pillar with a plinth and a capital, and a few blocks. */
static void furnish_quarter(Keep *keep, const Room *room, float sign_x, float sign_z)
{
    float floor = room->middle.y;
    const float levels[] = {floor, floor + RISER, CEILING - THICKNESS, CEILING};
    for (int part = 0; part < 3; part++) {
        float half = part == 1 ? 0.5f : 0.75f;
        add_box(keep, room, 0, around(sign_x * room->half[0] / 2, half),
                (Span){levels[part], levels[part + 1]}, around(sign_z * room->half[2] / 2, half));
    }
    for (uint32_t blocks = 1 + below(keep, 3); blocks > 0; blocks--) {
        float x = 2.5f + (float)below(keep, 4 * (uint32_t)(room->half[0] - 3)) / 4;
        float z = 2.5f + (float)below(keep, 4 * (uint32_t)(room->half[2] - 3)) / 4;
        float half = (float)(1 + below(keep, 3)) / 4;
        float height = RISER * (float)(3 + below(keep, 3));
        add_box(keep, room, 0, around(sign_x * x, half), (Span){floor, floor + height},
                around(sign_z * z, half));
    }
}

static void build_room(Keep *keep, Room *room)
{
    room->first_box = keep->boxes.count;
    Span width = around(0, room->half[0]);
    Span depth = around(0, room->half[2]);
    add_box(keep, room, 0, width, (Span){FOUNDATION, room->middle.y}, depth);
    add_box(keep, room, 0, width, (Span){CEILING, CEILING + THICKNESS}, depth);
    for (int side = 0; side < 4; side++) {
        int axis = side & 2;
        bool higher = side & 1;
        build_wall(keep, room, axis, higher);
        const Room *next = keep_next_room(keep, room, axis, higher);
        if (next && higher) {
            build_passage(keep, room, next, axis);
        }
        furnish_quarter(keep, room, axis ? 1 : -1, higher ? 1 : -1);
    }
    room->box_count = keep->boxes.count - room->first_box;
}

void keep_build(Keep *keep, int scale, uint64_t seed)
{
    *keep = (Keep){pawl_random_seed(seed, 0), (int)roundf(7 * sqrtf((float)scale))};
    int count = keep->side * keep->side;
    keep->rooms = pawl_alloc(NULL, (size_t)count, sizeof(Room));
    if (!keep->rooms) {
        abort();
    }
    for (int i = 0; i < count; i++) {
        Room *room = &keep->rooms[i];
        div_t place = div(i, keep->side);
        room->middle = pawl_vec3(KEEP_PITCH * (float)place.rem, RISER * (float)below(keep, 5),
                                 KEEP_PITCH * (float)place.quot);
        room->half[0] = (float)(6 + below(keep, 3));
        room->half[2] = (float)(6 + below(keep, 3));
    }
    connect_rooms(keep);
    for (int i = 0; i < count; i++) {
        build_room(keep, &keep->rooms[i]);
    }
}

void keep_free(Keep *keep)
{
    pawl_free(NULL, keep->rooms);
    pawl_array_free(NULL, &keep->boxes);
}

PawlVec3 keep_free_spot(Keep *keep, float radius, float height)
{
    for (;;) {
        const Room *room = &keep->rooms[below(keep, (uint32_t)(keep->side * keep->side))];
        PawlVec3 spot = room->middle;
        spot.x += pawl_random_between(&keep->random, -1, 1) * (room->half[0] - radius);
        spot.z += pawl_random_between(&keep->random, -1, 1) * (room->half[2] - radius);
        const PawlBounds column = {pawl_vec3(spot.x - radius, spot.y, spot.z - radius),
                                   pawl_vec3(spot.x + radius, spot.y + height, spot.z + radius)};
        bool is_free = true;
        for (size_t i = 0; i < room->box_count; i++) {
            is_free &= !pawl_bounds_overlap(column, keep->boxes.items[room->first_box + i]);
        }
        if (is_free) {
            return spot;
        }
    }
}

float keep_floor_at(const Keep *keep, PawlVec3 point)
{
    const PawlBounds column = {pawl_vec3(point.x - 0.01f, FOUNDATION, point.z - 0.01f),
                               pawl_vec3(point.x + 0.01f, 0, point.z + 0.01f)};
    float floor = FOUNDATION;
    for (size_t i = 0; i < keep->boxes.count; i++) {
        if (pawl_bounds_overlap(column, keep->boxes.items[i])) {
            floor = pawl_max(floor, keep->boxes.items[i].max.y);
        }
    }
    return floor;
}
