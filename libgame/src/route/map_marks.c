#include "map.h"

#include <string.h>

enum { MAX_LABELS = 200 };

const RoleLook pawl_role_looks[] = {
    [ROLE_NONE] = {"#9aa0a6", NULL},
    [ROLE_DOOR] = {"#b3541e", "door"},
    [ROLE_LIFT] = {"#7b3fc4", "lift"},
    [ROLE_PLATFORM] = {"#1d6fd1", "platform"},
    [ROLE_CRATE] = {"#8a6d3b", "crate"},
    [ROLE_BUTTON] = {"#d81b8c", "button"},
    [ROLE_TRIGGER] = {"#d81b8c", "trigger"},
    [ROLE_EXIT] = {"#0a9b46", "exit"},
    [ROLE_KEY] = {"#f2b705", "key"},
    [ROLE_ITEM] = {"#0aa5b5", "item"},
    [ROLE_UNKNOWN] = {"#555b66", "other kind"},
};

static void draw_line(Map *map, PawlVec3 from, PawlVec3 to, const char *colour)
{
    pawl_buffer_print(map->svg, "<path d=\"M%d %dL%d %d\" stroke=\"%s\"/>\n", centimetres(from.x),
                      centimetres(from.z), centimetres(to.x), centimetres(to.z), colour);
}

/* From each relay to its target, each key to its locks, and each mover to its far end. */
static void draw_links(Map *map)
{
    const LevelObjects *objects = &map->proof->objects;
    const LevelObject *keys[PAWL_MAX_KEYS] = {0};
    for (uint32_t i = objects->count; i-- > 0;) {
        const LevelObject *object = &objects->items[i];
        if (object->gives != NONE && (object->role == ROLE_KEY || !keys[object->gives])) {
            keys[object->gives] = object;
        }
    }
    pawl_buffer_print(
        map->svg, "<g id=\"links\" fill=\"none\" stroke-width=\"%d\" stroke-dasharray=\"%d\">\n",
        pixels(map, 2), pixels(map, 5));
    for (const LevelObject *object = objects->items; object != objects->items + objects->count;
         object++) {
        if (object->target != NONE && objects->items[object->target].role != ROLE_NONE) {
            draw_line(map, object->def->at, objects->items[object->target].def->at,
                      pawl_role_looks[object->role].colour);
        }
        if (object->lock != NONE && keys[object->lock]) {
            draw_line(map, keys[object->lock]->def->at, object->def->at, "#c99400");
        }
        if (object->travel.x != 0 || object->travel.z != 0) {
            draw_line(map, object->def->at, glms_vec3_add(object->def->at, object->travel),
                      pawl_role_looks[object->role].colour);
            open_rect(map,
                      box_rect(box_from_bounds(pawl_bounds_move(object->bounds, object->travel))));
            pawl_buffer_print(map->svg, " stroke=\"%s\"/>\n", pawl_role_looks[object->role].colour);
        }
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void open_circle(Map *map, PawlVec3 at, int radius_pixels)
{
    pawl_buffer_print(map->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"", centimetres(at.x),
                      centimetres(at.z), pixels(map, radius_pixels));
}

static void draw_object(Map *map, const LevelObject *object, bool out_of_reach)
{
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(map->proof->sim), object->def->type);
    bool boxy = object->role >= ROLE_DOOR && object->role <= ROLE_EXIT;
    const char *colour = kind && kind->actor ? ACTOR_COLOUR : pawl_role_looks[object->role].colour;
    pawl_buffer_print(map->svg, "<g><title>");
    pawl_buffer_append_markup_text(map->svg, pawl_object_name(object).text);
    pawl_buffer_print(map->svg, "</title>");
    if (boxy) {
        open_rect(map, box_rect(box_from_bounds(object->bounds)));
        pawl_buffer_print(map->svg, " fill=\"%s\" fill-opacity=\"%s\" stroke=\"%s\"/>", colour,
                          object->role == ROLE_TRIGGER ? "0.12" : "0.7", colour);
    } else {
        open_circle(map, object->def->at,
                    object->role == ROLE_KEY                      ? 8
                    : colour == pawl_role_looks[ROLE_NONE].colour ? 2
                                                                  : 5);
        pawl_buffer_print(map->svg, " fill=\"%s\" stroke=\"#fff\"/>", colour);
    }
    if (out_of_reach) {
        open_circle(map, object->def->at, 13);
        pawl_buffer_print(map->svg,
                          " class=\"unreachable\" fill=\"none\" stroke=\"" ACTOR_COLOUR
                          "\" stroke-width=\"%d\"/>",
                          pixels(map, 3));
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

/* With a pale outline, drawn as a copy behind it since not every viewer has paint-order. */
static void draw_label(Map *map, PawlVec3 at, int below_pixels, const char *text)
{
    for (int front = 0; front < 2; front++) {
        pawl_buffer_print(map->svg, "<text x=\"%d\" y=\"%d\"%s>", centimetres(at.x),
                          centimetres(at.z) + pixels(map, below_pixels),
                          front ? "" : " stroke=\"#fff\"");
        pawl_buffer_append_markup_text(map->svg, text);
        pawl_buffer_print(map->svg, "</text>\n");
    }
}

static void draw_objects(Map *map)
{
    const LevelObjects *objects = &map->proof->objects;
    pawl_buffer_print(map->svg, "<g id=\"entities\" stroke-width=\"%d\">\n", pixels(map, 1));
    for (uint32_t i = 0; i < objects->count; i++) {
        draw_object(map, &objects->items[i], map->proof->out_of_reach[i]);
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

/* Whether the legend's list of steps names the entity. */
static bool is_listed(const PawlProof *proof, uint32_t entity)
{
    for (size_t i = 0; i < proof->route_count && i < MAX_LISTED_STEPS; i++) {
        if (proof->route[i].entity == entity) {
            return true;
        }
    }
    return false;
}

static void draw_labels(Map *map)
{
    const LevelObjects *objects = &map->proof->objects;
    pawl_buffer_print(map->svg,
                      "<g id=\"labels\" font-size=\"%d\" stroke-width=\"%d\" "
                      "stroke-linejoin=\"round\" text-anchor=\"middle\">\n",
                      pixels(map, 12), pixels(map, 3));
    int labels = 0;
    for (const LevelObject *object = objects->items;
         object != objects->items + objects->count && labels < MAX_LABELS; object++) {
        const PawlValue *properties = &object->def->properties;
        const char *text = object->gives != NONE ? pawl_value_string(properties, "color", NULL)
                           : object->role == ROLE_EXIT                           ? "exit"
                           : object_moves(object) || object->role == ROLE_BUTTON ? object->def->name
                           : strcmp(object->def->type, pawl_player_spawn_kind.name) == 0 ? "start"
                                                                                         : NULL;
        if (text && !(object_moves(object) &&
                      is_listed(&map->proof->result, (uint32_t)(object - objects->items)))) {
            draw_label(map, object->def->at, object->role == ROLE_EXIT ? -10 : 24, text);
            labels++;
        }
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void draw_route(Map *map)
{
    const PawlProof *proof = &map->proof->result;
    pawl_buffer_print(
        map->svg,
        "<polyline id=\"route\" fill=\"none\" stroke=\"" ROUTE_COLOUR
        "\" stroke-width=\"%d\" stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\"",
        pixels(map, 3));
    PawlVec3 last = {{INFINITY, 0, 0}};
    for (size_t i = 0; i < proof->step_count; i++) {
        if (glms_vec3_distance(last, proof->trail[i]) > 0.3f || i + 1 == proof->step_count) {
            last = proof->trail[i];
            pawl_buffer_print(map->svg, "%d,%d ", centimetres(last.x), centimetres(last.z));
        }
    }
    pawl_buffer_print(map->svg, "\"/>\n");
    if (proof->step_count > 0) {
        open_circle(map, proof->trail[0], 6);
        pawl_buffer_print(map->svg,
                          " fill=\"#fff\" stroke=\"" ROUTE_COLOUR "\" stroke-width=\"%d\"/>\n",
                          pixels(map, 3));
    }
}

/* The nearest of a few places round `at` that no earlier badge has taken. */
static PawlVec3 free_place(const PawlVec3 *taken, size_t count, PawlVec3 at, float apart)
{
    static const float shifts[][2] = {{0, 0},  {1, 0},   {-1, 0}, {0, -1}, {0, 1},
                                      {1, -1}, {-1, -1}, {1, 1},  {-1, 1}, {2, 0}};
    PawlVec3 place = at;
    bool clashes = true;
    for (size_t i = 0; i < PAWL_COUNT(shifts) && clashes; i++) {
        place = pawl_vec3(at.x + shifts[i][0] * apart, 0, at.z + shifts[i][1] * apart);
        clashes = false;
        for (size_t k = 0; k < count; k++) {
            clashes |= glms_vec3_distance(place, taken[k]) < 0.95f * apart;
        }
    }
    return place;
}

static void draw_route_steps(Map *map)
{
    const PawlProof *proof = &map->proof->result;
    pawl_buffer_print(map->svg, "<g id=\"steps\" font-size=\"%d\" text-anchor=\"middle\">\n",
                      pixels(map, 11));
    float apart = (float)pixels(map, 19) / 100;
    PawlVec3 places[MAX_LISTED_STEPS];
    for (size_t i = 0; i < proof->route_count && i < MAX_LISTED_STEPS; i++) {
        PawlVec3 at = places[i] = free_place(places, i, proof->route[i].feet, apart);
        open_circle(map, at, 9);
        pawl_buffer_print(
            map->svg,
            " fill=\"" ROUTE_COLOUR
            "\"/><text x=\"%d\" y=\"%d\" fill=\"#fff\" font-weight=\"bold\">%zu</text>\n",
            centimetres(at.x), centimetres(at.z) + pixels(map, 4), i + 1);
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

void pawl_map_draw_marks(Map *map)
{
    draw_links(map);
    draw_objects(map);
    draw_route(map);
    draw_labels(map);
    draw_route_steps(map);
}
