/* Writes a scene: the level and the workloads' inputs. docs/performance.md has the formats. */
#include "carve.h"

#include <jansson.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CASTS = 100000, WALKERS = 256, HEADINGS = 10, STACKS = 200, STACK_HEIGHT = 5 };
enum { CHASERS = 500, GOALS = 20, GOALS_PER_ROOM = 10 };

static _Noreturn void fail(const char *name)
{
    fprintf(stderr, "make-scene: %s: %s\n", name, strerror(errno));
    exit(2);
}

static FILE *begin_table(const char *name, size_t rows, int columns)
{
    FILE *file = fopen(name, "w");
    if (!file) {
        fail(name);
    }
    fprintf(file, "%zu %d\n", rows, columns);
    return file;
}

static void end_table(FILE *file)
{
    if (ferror(file) || fclose(file) != 0) {
        fail("writing");
    }
}

static void put(FILE *file, PawlVec3 v, char after)
{
    fprintf(file, "%.5f %.5f %.5f%c", v.x, v.y, v.z, after);
}

static float between(Keep *keep, float low, float high)
{
    return pawl_random_between(&keep->random, low, high);
}

/* Any direction, with its rise then scaled by `steepness`. */
static PawlVec3 direction(Keep *keep, float steepness)
{
    float angle = between(keep, 0, 2 * PAWL_PI);
    float rise = between(keep, -0.99f, 0.99f);
    float run = sqrtf(1 - rise * rise);
    return pawl_vec3_direction(
        pawl_vec3(run * pawl_cos(angle), rise * steepness, run * pawl_sin(angle)));
}

static json_t *triple(PawlVec3 v)
{
    return json_pack("[fff]", round(v.x * 1e3) / 1e3, round(v.y * 1e3) / 1e3,
                     round(v.z * 1e3) / 1e3);
}

static void write_level(const Keep *keep)
{
    FILE *file = begin_table("boxes.txt", keep->boxes.count, 6);
    json_t *brushes = json_array();
    for (size_t i = 0; i < keep->boxes.count; i++) {
        PawlVec3 centre = glms_vec3_center(keep->boxes.items[i].min, keep->boxes.items[i].max);
        PawlVec3 size = glms_vec3_sub(keep->boxes.items[i].max, keep->boxes.items[i].min);
        put(file, centre, ' ');
        put(file, size, '\n');
        json_array_append_new(brushes, json_pack("{sososs}", "at", triple(centre), "size",
                                                 triple(size), "material", "stone"));
    }
    end_table(file);

    int rooms = keep->side * keep->side;
    json_t *lights = json_array();
    for (int i = 0; i < rooms; i++) {
        PawlVec3 at = pawl_vec3(keep->rooms[i].middle.x, 5, keep->rooms[i].middle.z);
        json_array_append_new(lights,
                              json_pack("{sosisi}", "at", triple(at), "intensity", 5, "range", 12));
    }
    json_t *level =
        json_pack("{si ss s{s{s[fff]}} so so s[{ssso}{ssso}]}", "version", 1, "name", "keep",
                  "materials", "stone", "baseColor", 0.6, 0.6, 0.6, "brushes", brushes, "lights",
                  lights, "entities", "type", "player_spawn", "at", triple(keep->rooms[0].middle),
                  "type", "exit", "at", triple(keep->rooms[rooms - 1].middle));
    if (json_dump_file(level, "keep.json", JSON_COMPACT | JSON_REAL_PRECISION(9)) != 0) {
        fail("keep.json");
    }
    json_decref(level);
}

static void put_surface(FILE *corners, FILE *triangles, size_t index, const PawlPolyhedron *shape,
                        PawlVec3 centre)
{
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        fprintf(corners, "%zu ", index);
        put(corners, glms_vec3_add(centre, shape->corners[i]), '\n');
    }
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const uint16_t *loop = shape->loops + shape->faces[i].first;
        for (uint32_t k = 2; k < shape->faces[i].count; k++) {
            put(triangles, glms_vec3_add(centre, shape->corners[loop[0]]), ' ');
            put(triangles, glms_vec3_add(centre, shape->corners[loop[k - 1]]), ' ');
            put(triangles, glms_vec3_add(centre, shape->corners[loop[k]]), '\n');
        }
    }
}

/* A table starts with its length, so the boxes are carved twice from the same seed. */
static void write_convex_level(Keep *keep)
{
    static PawlPolyhedron shape;
    const PawlRandom start = keep->random;
    size_t corner_count = 0;
    size_t triangle_count = 0;
    for (size_t i = 0; i < keep->boxes.count; i++) {
        carve_box(keep, i, &shape);
        corner_count += shape.corner_count;
        triangle_count += 2 * (size_t)(shape.edge_count - shape.face_count);
    }
    keep->random = start;
    FILE *corners = begin_table("corners.txt", corner_count, 4);
    FILE *triangles = begin_table("triangles.txt", triangle_count, 9);
    for (size_t i = 0; i < keep->boxes.count; i++) {
        carve_box(keep, i, &shape);
        put_surface(corners, triangles, i, &shape, pawl_bounds_centre(keep->boxes.items[i]));
    }
    end_table(corners);
    end_table(triangles);
}

static void write_casts(Keep *keep)
{
    FILE *file = begin_table("rays.txt", CASTS, 6);
    for (int i = 0; i < CASTS; i++) {
        PawlVec3 origin = keep_free_spot(keep, 0.05f, 3.1f);
        origin.y += between(keep, 0.25f, 3);
        put(file, origin, ' ');
        put(file, glms_vec3_scale(direction(keep, 0.3f), 50), '\n');
    }
    end_table(file);
    file = begin_table("sweeps.txt", CASTS, 6);
    for (int i = 0; i < CASTS; i++) {
        PawlVec3 centre = keep_free_spot(keep, 0.4f, 2.4f);
        centre.y += 0.9f + between(keep, 0.05f, 0.5f);
        float length = between(keep, 0.1f, 2);
        put(file, centre, ' ');
        put(file, glms_vec3_scale(direction(keep, 0.3f), length), '\n');
    }
    end_table(file);
}

static void write_walkers(Keep *keep)
{
    FILE *file = begin_table("walkers.txt", WALKERS, 3 + 2 * HEADINGS);
    for (int i = 0; i < WALKERS; i++) {
        put(file, keep_free_spot(keep, 0.5f, 2), ' ');
        for (int turn = 1; turn <= HEADINGS; turn++) {
            PawlVec3 heading = direction(keep, 0);
            fprintf(file, "%.4f %.4f%c", heading.x, heading.z, turn < HEADINGS ? ' ' : '\n');
        }
    }
    end_table(file);
}

static void write_crates(Keep *keep)
{
    FILE *file = begin_table("crates.txt", STACKS * STACK_HEIGHT, 4);
    PawlVec3 spots[STACKS];
    for (int count = 0; count < STACKS;) {
        PawlVec3 spot = keep_free_spot(keep, 0.6f, 5);
        bool crowded = false;
        for (int i = 0; i < count; i++) {
            crowded |= fabsf(spots[i].x - spot.x) <= 1.2f && fabsf(spots[i].z - spot.z) <= 1.2f;
        }
        for (int level = 0; level < STACK_HEIGHT && !crowded; level++) {
            float x = spot.x + between(keep, -0.05f, 0.05f);
            float z = spot.z + between(keep, -0.05f, 0.05f);
            put(file, pawl_vec3(x, spot.y + 0.5f + 0.9f * (float)level, z), ' ');
            fprintf(file, "%.4f\n", spot.y);
        }
        spots[count] = spot;
        count += !crowded;
    }
    end_table(file);
}

/* The goals lead from the middle room through two passages, turning back only at a dead end. */
static void write_chase(Keep *keep)
{
    FILE *file = begin_table("chasers.txt", CHASERS, 3);
    for (int i = 0; i < CHASERS; i++) {
        put(file, keep_free_spot(keep, 0.75f, 2), '\n');
    }
    end_table(file);
    file = begin_table("goals.txt", GOALS, 3);
    const Room *room = &keep->rooms[keep->side / 2 * (keep->side + 1)];
    const Room *previous = room;
    for (int leg = 0; leg < GOALS / GOALS_PER_ROOM; leg++) {
        const Room *next = previous;
        for (int side = 0; side < 4; side++) {
            const Room *beyond = keep_next_room(keep, room, side & 2, side & 1);
            next = beyond && beyond != previous ? beyond : next;
        }
        for (int i = 0; i < GOALS_PER_ROOM; i++) {
            PawlVec3 goal = glms_vec3_lerp(room->middle, next->middle, (float)i / GOALS_PER_ROOM);
            goal.y = keep_floor_at(keep, goal);
            put(file, goal, '\n');
        }
        previous = room;
        room = next;
    }
    end_table(file);
}

int main(int argc, char **argv)
{
    bool is_convex = argc > 1 && strcmp(argv[1], "--convex") == 0;
    argc -= is_convex;
    argv += is_convex;
    long scale = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    if (argc > 4 || scale < 1 || scale > 99) {
        fputs("Usage: make-scene [--convex] FOLDER SCALE [SEED], with a SCALE from 1 to 99\n",
              stderr);
        return 2;
    }
    if ((mkdir(argv[1], 0777) != 0 && errno != EEXIST) || chdir(argv[1]) != 0) {
        fail(argv[1]);
    }
    Keep keep;
    keep_build(&keep, (int)scale, argc > 3 ? strtoull(argv[3], NULL, 10) : 1);
    if (is_convex) {
        write_convex_level(&keep);
    } else {
        write_level(&keep);
    }
    write_casts(&keep);
    write_walkers(&keep);
    write_crates(&keep);
    write_chase(&keep);
    keep_free(&keep);
    return 0;
}
