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
    const Things *things = &map->proof->things;
    const Thing *keys[PAWL_MAX_KEYS] = {0};
    for (uint32_t i = things->count; i-- > 0;) {
        const Thing *thing = &things->items[i];
        if (thing->gives != NONE && (thing->role == ROLE_KEY || !keys[thing->gives])) {
            keys[thing->gives] = thing;
        }
    }
    pawl_buffer_print(
        map->svg, "<g id=\"links\" fill=\"none\" stroke-width=\"%d\" stroke-dasharray=\"%d\">\n",
        pixels(map, 2), pixels(map, 5));
    for (const Thing *thing = things->items; thing != things->items + things->count; thing++) {
        if (thing->target != NONE && things->items[thing->target].role != ROLE_NONE) {
            draw_line(map, thing->def->at, things->items[thing->target].def->at,
                      pawl_role_looks[thing->role].colour);
        }
        if (thing->lock != NONE && keys[thing->lock]) {
            draw_line(map, keys[thing->lock]->def->at, thing->def->at, "#c99400");
        }
        if (thing->travel.x != 0 || thing->travel.z != 0) {
            draw_line(map, thing->def->at, glms_vec3_add(thing->def->at, thing->travel),
                      pawl_role_looks[thing->role].colour);
            open_rect(map, box_rect(box_from_bounds(bounds_moved(thing->bounds, thing->travel))));
            pawl_buffer_print(map->svg, " stroke=\"%s\"/>\n", pawl_role_looks[thing->role].colour);
        }
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void open_circle(Map *map, PawlVec3 at, int radius_pixels)
{
    pawl_buffer_print(map->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"", centimetres(at.x),
                      centimetres(at.z), pixels(map, radius_pixels));
}

static void draw_thing(Map *map, const Thing *thing, bool out_of_reach)
{
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(map->proof->sim), thing->def->type);
    bool boxy = thing->role >= ROLE_DOOR && thing->role <= ROLE_EXIT;
    const char *colour = kind && kind->actor ? ACTOR_COLOUR : pawl_role_looks[thing->role].colour;
    pawl_buffer_print(map->svg, "<g><title>");
    pawl_buffer_append_markup_text(map->svg, pawl_thing_name(thing).text);
    pawl_buffer_print(map->svg, "</title>");
    if (boxy) {
        open_rect(map, box_rect(box_from_bounds(thing->bounds)));
        pawl_buffer_print(map->svg, " fill=\"%s\" fill-opacity=\"%s\" stroke=\"%s\"/>", colour,
                          thing->role == ROLE_TRIGGER ? "0.12" : "0.7", colour);
    } else {
        open_circle(map, thing->def->at,
                    thing->role == ROLE_KEY                       ? 8
                    : colour == pawl_role_looks[ROLE_NONE].colour ? 2
                                                                  : 5);
        pawl_buffer_print(map->svg, " fill=\"%s\" stroke=\"#fff\"/>", colour);
    }
    if (out_of_reach) {
        open_circle(map, thing->def->at, 13);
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

static void draw_things(Map *map)
{
    const Things *things = &map->proof->things;
    pawl_buffer_print(map->svg, "<g id=\"entities\" stroke-width=\"%d\">\n", pixels(map, 1));
    for (uint32_t i = 0; i < things->count; i++) {
        draw_thing(map, &things->items[i], map->proof->out_of_reach[i]);
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

/* Then the legend names it. */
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
    const Things *things = &map->proof->things;
    pawl_buffer_print(map->svg,
                      "<g id=\"labels\" font-size=\"%d\" stroke-width=\"%d\" "
                      "stroke-linejoin=\"round\" text-anchor=\"middle\">\n",
                      pixels(map, 12), pixels(map, 3));
    int labels = 0;
    for (const Thing *thing = things->items;
         thing != things->items + things->count && labels < MAX_LABELS; thing++) {
        const PawlValue *properties = &thing->def->properties;
        const char *text = thing->gives != NONE       ? pawl_value_string(properties, "color", NULL)
                           : thing->role == ROLE_EXIT ? "exit"
                           : thing_moves(thing) || thing->role == ROLE_BUTTON ? thing->def->name
                           : strcmp(thing->def->type, pawl_player_spawn_kind.name) == 0 ? "start"
                                                                                        : NULL;
        if (text && !(thing_moves(thing) &&
                      is_listed(&map->proof->result, (uint32_t)(thing - things->items)))) {
            draw_label(map, thing->def->at, thing->role == ROLE_EXIT ? -10 : 24, text);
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
    draw_things(map);
    draw_route(map);
    draw_labels(map);
    draw_route_steps(map);
}
