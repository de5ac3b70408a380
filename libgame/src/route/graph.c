/* Building the nodes of the movement graph, and finding them. */
#include "graph.h"

#include "util/millimetres.h"

#include <string.h>

#define DECK_SPACING 1.0f

void pawl_graph_clear(MovementGraph *graph)
{
    pawl_navigator_destroy(graph->navigator);
    pawl_nav_destroy(graph->nav);
    pawl_box_tree_free(&graph->deck_tree, graph->job->allocator);
    pawl_free(graph->job->allocator, graph->link_ranges);
    graph->navigator = NULL;
    graph->nav = NULL;
    graph->link_ranges = NULL;
    graph->decks.count = graph->links.count = graph->failures.count = 0;
}

static PawlBounds present_bounds(const MovementGraph *graph, const LevelObject *object)
{
    return pawl_collider_bounds(pawl_sim_physics(graph->sim),
                                pawl_entity_collider(graph->sim, object->entity));
}

static void bake(MovementGraph *graph)
{
    const PawlLevel *level = pawl_sim_level(graph->sim);
    const PawlSimTuning *tuning = graph->tuning;
    Job *job = graph->job;
    PawlBrush *brushes = job_alloc(job, level->brush_count + level->entity_count, sizeof *brushes);
    if (!brushes) {
        return;
    }
    size_t count = 0;
    for (; count < level->brush_count; count++) {
        brushes[count] = level->brushes[count];
    }
    for (uint32_t i = 0; i < graph->objects->count; i++) {
        const LevelObject *object = &graph->objects->items[i];
        if (graph->walls[i] || object_moves(object)) {
            PawlBounds box =
                graph->walls[i] ? present_bounds(graph, object) : pawl_object_core(object);
            brushes[count++] = (PawlBrush){pawl_bounds_centre(box), glms_vec3_sub(box.max, box.min),
                                           .layer = PAWL_LAYER_WORLD, .solid = true};
        }
    }
    PawlNavClass classes[2];
    for (int i = STANDING; i <= CROUCHED; i++) {
        classes[i] = pawl_nav_class(graph->radius,
                                    i == STANDING ? tuning->player_size.y : tuning->crouch_height);
        classes[i].step_height = tuning->movement.step_height;
        classes[i].min_ground_normal_y =
            pawl_clamp(tuning->movement.min_ground_normal_y, 0.01f, 0.9999f);
        classes[i].round = tuning->player_is_capsule;
    }
    PawlError error = {0};
    graph->nav = pawl_nav_bake(
        &(PawlNavDesc){brushes, count, PAWL_ALL_LAYERS, classes, 2, .allocator = job->allocator},
        &error);
    graph->navigator =
        graph->nav ? pawl_navigator_create(graph->nav, 3, job->allocator, &error) : NULL;
    job->failed = !graph->navigator;
    job->out_of_memory = error.cause == PAWL_CAUSE_MEMORY;
    pawl_free(job->allocator, brushes);
}

static void add_decks(MovementGraph *graph, uint32_t index)
{
    const LevelObject *object = &graph->objects->items[index];
    PawlBounds origin = object->role == ROLE_CRATE ? present_bounds(graph, object) : object->bounds;
    float length = glms_vec3_norm(object->travel);
    int gaps = (int)pawl_min(ceilf(length / DECK_SPACING), MAX_DECK_GAPS);
    for (int i = 0; i <= gaps; i++) {
        float share = i ? (float)i / (float)gaps : 0;
        PawlBounds box = pawl_bounds_move(origin, glms_vec3_scale(object->travel, share));
        job_push(graph->job, &graph->decks,
                 (Deck){.floor = pawl_floor_on(box),
                        .object = index,
                        .along = length * share,
                        .midway = i > 0 && i < gaps});
    }
}

static void index_decks(MovementGraph *graph)
{
    Job *job = graph->job;
    Box *boxes = job_alloc(job, graph->decks.count, sizeof *boxes);
    if (!boxes) {
        return;
    }
    for (size_t i = 0; i < graph->decks.count; i++) {
        boxes[i] = box_from_bounds(pawl_floor_bounds(&graph->decks.items[i].floor));
    }
    if (!pawl_box_tree_build(&graph->deck_tree, boxes, (uint32_t)graph->decks.count,
                             job->allocator)) {
        job_out_of_memory(job);
    }
    pawl_free(job->allocator, boxes);
}

void pawl_graph_build(MovementGraph *graph)
{
    pawl_graph_clear(graph);
    bake(graph);
    if (graph->job->failed) {
        return;
    }
    graph->area_count = pawl_nav_area_count(graph->nav, CROUCHED);
    for (uint32_t i = 0; i < graph->objects->count; i++) {
        const LevelObject *object = &graph->objects->items[i];
        if (!graph->walls[i] && (object_moves(object) || object->role == ROLE_CRATE)) {
            add_decks(graph, i);
        }
    }
    index_decks(graph);
    graph->node_count = graph->area_count + (uint32_t)graph->decks.count;
    graph->link_ranges = job_alloc(graph->job, graph->node_count, sizeof(LinkRange));
    job_spend(graph->job, 50 * (size_t)graph->node_count);
}

static void add_near(void *user, uint32_t node)
{
    MovementGraph *graph = user;
    job_push(graph->job, &graph->near, node);
}

void pawl_graph_find_nodes(MovementGraph *graph, PawlBounds bounds)
{
    graph->near.count = 0;
    pawl_nav_visit_areas(graph->nav, CROUCHED, bounds, add_near, graph);
    TreeWalk walk = tree_walk(&graph->deck_tree, box_from_bounds(bounds));
    for (uint32_t deck = 0; tree_next(&walk, &deck);) {
        add_near(graph, graph->area_count + deck);
    }
    job_spend(graph->job, 3 * graph->near.count);
}

PawlVec3 pawl_graph_drift(const MovementGraph *graph, const PawlSim *sim, uint32_t node)
{
    const Deck *deck = node_deck(graph, node);
    if (!deck) {
        return glms_vec3_zero();
    }
    PawlBounds now =
        pawl_collider_bounds(pawl_sim_physics(sim),
                             pawl_entity_collider(sim, graph->objects->items[deck->object].entity));
    return glms_vec3_sub(pawl_vec3(now.min.x, now.max.y, now.min.z),
                         pawl_floor_bounds(&deck->floor).min);
}

uint32_t pawl_graph_node_of(const MovementGraph *graph, const PawlCharacterState *body)
{
    uint32_t ground = pawl_object_of(graph->sim, body->ground);
    uint32_t best = NONE;
    float least = INFINITY;
    for (uint32_t node = graph->area_count; node < graph->node_count && ground != NONE; node++) {
        if (node_deck(graph, node)->object == ground) {
            float drift = glms_vec3_norm(pawl_graph_drift(graph, graph->sim, node));
            best = drift < least ? node : best;
            least = pawl_min(drift, least);
        }
    }
    return best != NONE ? best : pawl_nav_locate(graph->nav, CROUCHED, body->feet).area;
}

static bool is_fixed(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)normal;
    const MovementGraph *graph = user;
    uint32_t object = pawl_object_of(graph->sim, collider);
    return pawl_collider_is_static(collider) || (object != NONE && graph->walls[object]);
}

PawlFilter pawl_graph_filter(const MovementGraph *graph)
{
    return (PawlFilter){.accept = is_fixed, .user = (void *)graph};
}
