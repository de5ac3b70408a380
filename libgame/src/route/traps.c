/* Places to get stuck in. A round's flights form a graph, which is searched backwards from all that
 * lets the player go on; a floor that this misses is a suspect, and is then flooded from. */
#include "flaws.h"

typedef enum Mark { UNMARKED, LEADS_ON, ACCOUNTED_FOR } Mark;

/* Each edge is listed at both ends: a node's start at `adjacent[first[2 * node + forward]]`. */
typedef struct FlightGraph {
    uint32_t node_count;
    uint32_t *first, *adjacent, *queue;
    uint8_t *marks;
} FlightGraph;

static FlightGraph graph_create(Survey *survey)
{
    Job *job = survey->job;
    uint32_t count = survey->space.cell_count + (uint32_t)survey->perches.count;
    FlightGraph graph = {.node_count = count};
    graph.first = job_alloc(job, 2 * (size_t)count + 1, sizeof(uint32_t));
    graph.adjacent = job_alloc(job, 2 * survey->edges.count + 1, sizeof(uint32_t));
    graph.queue = job_alloc(job, count + 1, sizeof(uint32_t));
    graph.marks = job_alloc(job, count, 1);
    if (job->failed) {
        return graph;
    }
    const FlightEdge *edges = survey->edges.items;
    for (size_t i = 0; i < survey->edges.count; i++) {
        graph.first[2 * edges[i].to]++;
        graph.first[2 * edges[i].from + 1]++;
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        graph.first[i + 1] += graph.first[i];
    }
    for (size_t i = 0; i < survey->edges.count; i++) {
        graph.adjacent[--graph.first[2 * edges[i].to]] = edges[i].from;
        graph.adjacent[--graph.first[2 * edges[i].from + 1]] = edges[i].to;
    }
    return graph;
}

static void graph_free(FlightGraph *graph, const PawlAllocator *allocator)
{
    pawl_free(allocator, graph->first);
    pawl_free(allocator, graph->adjacent);
    pawl_free(allocator, graph->queue);
    pawl_free(allocator, graph->marks);
}

/* Marks a node and the unmarked ones that lead to it; with `both_ways`, those that it leads to. */
static void mark_from(FlightGraph *graph, uint32_t node, Mark mark, bool both_ways)
{
    uint32_t count = graph->marks[node] == UNMARKED;
    graph->queue[0] = node;
    graph->marks[node] = count ? (uint8_t)mark : graph->marks[node];
    for (uint32_t head = 0; head < count; head++) {
        const uint32_t *first = &graph->first[2 * graph->queue[head]];
        for (uint32_t i = first[0]; i < first[1 + both_ways]; i++) {
            if (graph->marks[graph->adjacent[i]] == UNMARKED) {
                graph->marks[graph->queue[count++] = graph->adjacent[i]] = (uint8_t)mark;
            }
        }
    }
}

static bool fires_any(Survey *survey, const LevelObject *object, const bool *marked)
{
    for (PawlNamed named = pawl_named(survey->sim, object->logic.targets);
         pawl_named_next(&named) && job_spend(survey->job, 4);) {
        if (marked[named.def] &&
            (survey->objects->items[named.def].logic.stimuli & PAWL_ON_FIRED)) {
            return true;
        }
    }
    return false;
}

/* For each object: whether it, or what it fires, ends the level, gives a key that is of use, or may
 * do what the survey cannot follow. NULL if the job has failed. */
static bool *find_ways_on(Survey *survey, const PawlKeys *keys)
{
    const LevelObjects *objects = survey->objects;
    bool *leads_on = job_alloc(survey->job, objects->count, sizeof *leads_on);
    for (bool grew = leads_on; grew && job_spend(survey->job, objects->count);) {
        grew = false;
        for (uint32_t i = 0; i < objects->count; i++) {
            const LevelObject *object = &objects->items[i];
            Role role = object->role;
            if (!leads_on[i] && keys_hold(keys, object->lock) &&
                (role == ROLE_EXIT || role == ROLE_UNKNOWN || role == ROLE_CRATE ||
                 (!keys_hold(keys, object->gives) && keys_hold(&objects->useful, object->gives)) ||
                 fires_any(survey, object, leads_on))) {
                leads_on[i] = grew = true;
            }
        }
    }
    return leads_on;
}

static void mark_within(Survey *survey, FlightGraph *graph, Box box)
{
    TreeWalk walk = tree_walk(&survey->space.cell_tree, box);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        mark_from(graph, i, LEADS_ON, false);
    }
}

/* A floor under an exit counts, since the way to it may lead through the exit. So do the void,
 * which has a warning of its own, and all that harms: who dies is not stuck. */
static void mark_ways_on(Survey *survey, FlightGraph *graph)
{
    bool *leads_on = find_ways_on(survey, &survey->round_keys);
    for (uint32_t i = 0; leads_on && i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        bool harms = object->logic.harm > 0 && acts_on_players(&object->logic);
        if (harms || (survey->findings[i].reached && leads_on[i])) {
            int32_t reach =
                object->role == ROLE_BUTTON ? millimetres(survey->tuning->use_range / 2) : 0;
            Box box = box_in_touch(survey, box_from_bounds(object->bounds));
            mark_within(survey, graph,
                        rect_box(rect_grown(box_rect(box), reach, reach), box.min[2], box.max[2]));
        }
    }
    pawl_free(survey->job->allocator, leads_on);
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        if (survey->space.cells.items[i].kind == FLOOR_VOID) {
            mark_from(graph, i, LEADS_ON, false);
        }
    }
}

/* The lowest unmarked floor, and of those the largest; or NONE. */
static uint32_t next_suspect(Survey *survey, const FlightGraph *graph)
{
    const Cell *cells = survey->space.cells.items;
    uint32_t best = NONE;
    job_spend(survey->job, survey->space.cell_count / 4);
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        if (graph->marks[i] == UNMARKED && is_visited(survey, i) && cells[i].kind == FLOOR_FIRM &&
            (best == NONE || cells[i].floor < cells[best].floor ||
             (cells[i].floor == cells[best].floor &&
              rect_area(cells[i].rect) > rect_area(cells[best].rect)))) {
            best = i;
        }
    }
    return best;
}

static void follow_up(const Survey *survey, FlightGraph *graph, Trap *trap)
{
    TreeWalk walk =
        tree_walk(&survey->space.cell_tree, box_from_bounds((PawlBounds){trap->feet, trap->feet}));
    uint32_t cell = 0;
    if (tree_next(&walk, &cell)) {
        trap->lasting &= graph->marks[cell] != LEADS_ON;
        mark_from(graph, cell, ACCOUNTED_FOR, true);
    }
}

void pawl_traps_find(Survey *survey, Flaws *flaws)
{
    FlightGraph graph = graph_create(survey);
    if (!survey->job->failed) {
        mark_ways_on(survey, &graph);
        for (uint32_t i = 0; i < flaws->trap_count; i++) {
            follow_up(survey, &graph, &flaws->traps[i]);
        }
        for (uint32_t i = next_suspect(survey, &graph); i != NONE && flaws->trap_count < MAX_TRAPS;
             i = next_suspect(survey, &graph)) {
            const Cell *cell = &survey->space.cells.items[i];
            flaws->traps[flaws->trap_count++] =
                (Trap){cell_point_near(cell, cell->rect), survey->round_keys, .lasting = true};
            mark_from(&graph, i, ACCOUNTED_FOR, true);
        }
    }
    graph_free(&graph, survey->job->allocator);
}

static bool has_way_out(Survey *survey, const Trap *trap)
{
    PawlVec3 start = survey->start;
    survey->start = trap->feet;
    pawl_survey_run(survey, (Assumptions){.effort = EFFORT_UTMOST,
                                          .keys = trap->keys,
                                          .withheld = NONE,
                                          .no_crates = true,
                                          .gates_open = true});
    survey->start = start;
    bool *leads_on = find_ways_on(survey, &trap->keys);
    bool way_out = !survey->valid || !leads_on || survey->finish != NONE;
    for (uint32_t i = 0; i < survey->objects->count && !way_out; i++) {
        way_out = survey->findings[i].reached && leads_on[i];
    }
    pawl_free(survey->job->allocator, leads_on);
    return way_out;
}

void pawl_traps_warn(Survey *survey, const Flaws *flaws, PawlIssues *issues)
{
    for (const Trap *trap = flaws->traps; trap < flaws->traps + flaws->trap_count; trap++) {
        PawlIssue *issue = has_way_out(survey, trap)
                               ? NULL
                               : pawl_issues_add(issues, PAWL_WARNING, "$.brushes",
                                                 "the player can get stuck near %s, with no way %s",
                                                 pawl_point_text(trap->feet).text,
                                                 trap->lasting ? "out by walking and jumping"
                                                               : "back to a key that is needed");
        if (issue) {
            issue->group = "places to get stuck";
        }
    }
}
