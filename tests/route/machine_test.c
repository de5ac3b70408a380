/* Planted levels of version 2: a turned hall with a chain of obstacles, each of which can also be
 * planted broken. */
#include "groups.h"
#include "world.h"

#include <pawl/game/logic.h>
#include <pawl/game/player.h>
#include <pawl/game/proof.h>

#include <string.h>

#define SECTION 24.0f /* the length of each; its obstacle is at the middle */

typedef struct Plan {
    PawlBuffer brushes, entities;
    float yaw, z; /* the hall runs along -z before it is turned */
    int number;   /* of the section, for names */
} Plan;

typedef struct Words {
    char text[160];
} Words;

static Words point(const Plan *plan, float x, float y, float z)
{
    Words words;
    z += plan->z;
    pawl_format(words.text, sizeof words.text, "[%.4f,%.4f,%.4f]",
                (double)(x * pawl_cos(plan->yaw) + z * pawl_sin(plan->yaw)), (double)y,
                (double)(z * pawl_cos(plan->yaw) - x * pawl_sin(plan->yaw)));
    return words;
}

static Words box(const Plan *plan, PawlVec3 at, PawlVec3 size)
{
    Words words;
    pawl_format(words.text, sizeof words.text, "{'at':%s,'size':[%.3f,%.3f,%.3f],'yaw':%.5f}",
                point(plan, at.x, at.y, at.z).text, (double)size.x, (double)size.y, (double)size.z,
                (double)plan->yaw);
    return words;
}

/* As wide as the hall. */
static Words slab(const Plan *plan, float bottom, float top, float z, float depth)
{
    return box(plan, pawl_vec3(0, (bottom + top) / 2, z), pawl_vec3(6, top - bottom, depth));
}

static void add_brush(Plan *plan, Words brush)
{
    pawl_buffer_print(&plan->brushes, "%s%s", plan->brushes.size ? "," : "", brush.text);
}

#define ADD(plan, ...) pawl_buffer_print(&(plan)->entities, "," __VA_ARGS__)

static void add_gate(Plan *plan, const char *properties)
{
    ADD(plan,
        "{'type':'door','name':'gate%d','brushes':[%s],'travel':[0,-12,0],'speed':12,'use':false,'"
        "wait':0%s}",
        plan->number, slab(plan, 0, 12, 0, 1).text, properties);
}

static void add_button(Plan *plan, float x, float y, const char *target, const char *how)
{
    ADD(plan,
        "{'type':'button','brushes':[%s],'travel':[0,0.1,0],'wait':0,'use':false,'target':'%s%d',%"
        "s}",
        box(plan, pawl_vec3(x, y, 6), pawl_vec3(0.4f, 1, 1)).text, target, plan->number, how);
}

static void approach_door(Plan *plan, bool broken)
{
    add_gate(plan, broken ? "" : ",'approach':2");
}

static void spent_key(Plan *plan, bool broken)
{
    add_gate(plan, ",'touch':true,'key':'red','spendsKey':true");
    ADD(plan, "{'type':'key','color':'red','at':%s}", point(plan, 1, 1, broken ? -6 : 6).text);
}

static void shot_button(Plan *plan, bool broken)
{
    add_gate(plan, "");
    add_button(plan, broken ? 5 : 2.8f, 7, "gate", "'health':1");
}

static void counter_and_delay(Plan *plan, bool broken)
{
    add_gate(plan, "");
    add_button(plan, -2.8f, 1, "count", "'touch':true");
    add_button(plan, 2.8f, 1, "count", "'touch':true");
    ADD(plan,
        "{'type':'counter','at':[0,0,0],'name':'count%d','count':%d,'target':'gate%d','delay':2}",
        plan->number, broken ? 3 : 2, plan->number);
}

static void removed_wall(Plan *plan, bool broken)
{
    ADD(plan, "{'type':'wall','name':'wall%d','brushes':[%s]}", plan->number,
        slab(plan, 0, 12, 0, 1).text);
    ADD(plan, "{'type':'trigger','at':%s,'size':[1,2,1],'remove':'wall%d'}",
        point(plan, 1, 1, broken ? -6 : 6).text, plan->number);
}

static void breakable(Plan *plan, bool broken)
{
    ADD(plan, "{'type':'breakable','brushes':[%s],'health':%d}", slab(plan, 0, 12, 0, 1).text,
        broken ? 0 : 20);
}

static void teleporter(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, 0, 12, 0, 1));
    ADD(plan, "{'type':'teleporter','at':%s,'size':[1,2,1],'destination':'there%d'}",
        point(plan, 1, 1, 4).text, plan->number);
    ADD(plan, "{'type':'marker','name':'there%d','at':%s}", plan->number,
        point(plan, 0, 0, broken ? 9 : -4).text);
}

static void lift(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, 0, 6, -2, 4));
    ADD(plan, "{'type':'lift','brushes':[%s],'travel':[0,%d,0],'speed':2,'ride':true,'use':false}",
        slab(plan, -0.3f, 0.2f, 2.05f, 4).text, broken ? 2 : 6);
}

static void train(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, 0, 6, -4, 4));
    ADD(plan, "{'type':'train','brushes':[%s],'path':'a%d','speed':3}",
        slab(plan, -0.3f, 0.2f, 6, 4).text, plan->number);
    ADD(plan, "{'type':'marker','name':'a%d','next':'b%d','wait':2,'at':%s}", plan->number,
        plan->number, point(plan, 0, -0.05f, 6).text);
    ADD(plan, "{'type':'marker','name':'b%d','next':'a%d','wait':2,'at':%s}", plan->number,
        plan->number, point(plan, 0, broken ? 2 : 5.75f, 0.1f).text);
}

static void push(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, 0, 5, -2, 4));
    ADD(plan, "{'type':'push','at':%s,'size':[1.5,1,1.5],'velocity':[0,%d,0]}",
        point(plan, 0, 0.5f, 2).text, broken ? 6 : 20);
}

/* Up to a height of 4, which ends at a z of 4.75. */
static void add_steps(Plan *plan)
{
    for (int i = 1; i <= 4; i++) {
        add_brush(plan, slab(plan, 0, (float)i, 11.5f - 1.5f * (float)i, 1.5f));
    }
}

static void ledge(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, 0, broken ? 2 : 1.3f, -4, 2));
}

static void gap(Plan *plan, bool broken)
{
    add_steps(plan);
    add_brush(plan, slab(plan, 0, 4, broken ? -11 : -1, 2));
}

static void crawlway(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, broken ? 0.9f : 1.3f, 12, 0, 2));
}

/* The only opening is a third of the way up its travel. */
static void passing_lift(Plan *plan, bool broken)
{
    add_brush(plan, slab(plan, 0, 3.5f, -2, 4));
    add_brush(plan, slab(plan, broken ? 4 : 6.5f, 12, -2, 4));
    ADD(plan, "{'type':'lift','brushes':[%s],'travel':[0,9.5,0],'speed':2,'ride':true,'use':false}",
        slab(plan, -0.3f, 0.2f, 2.05f, 4).text);
}

/* A tank with steps up to its rim, and a wall across it that must be dived under. */
static void dive(Plan *plan, bool broken)
{
    add_steps(plan);
    add_brush(plan, slab(plan, 0, 4, -5.5f, 1.5f));
    add_brush(plan, slab(plan, broken ? 0.5f : 2.5f, 12, 0, 1));
    ADD(plan, "{'type':'liquid','brushes':[%s]}", slab(plan, 0, 3.8f, 0, 9.5f).text);
}

static void lava(Plan *plan, bool broken)
{
    ADD(plan, "{'type':'liquid','brushes':[%s],'damage':1000}", slab(plan, 0, 0.3f, 0, 20).text);
    if (!broken) {
        add_brush(plan, box(plan, pawl_vec3(2, 0.2f, 0), pawl_vec3(2, 0.4f, 23)));
    }
}

static void guard(Plan *plan, bool broken)
{
    add_gate(plan, "");
    ADD(plan, "{'type':'guard','at':%s,'target':'gate%d'}", point(plan, 1, 0, broken ? -6 : 6).text,
        plan->number);
}

static void turning_door(Plan *plan, bool broken)
{
    ADD(plan,
        "{'type':'door','name':'gate%d','brushes':[%s],'pivot':%s,'turn':1.57,'use':false,'wait':0,"
        "'touch':%s}",
        plan->number, slab(plan, 0, 12, 0, 0.4f).text, point(plan, -3, 6, 0).text,
        broken ? "false" : "true");
}

static void turntable(Plan *plan, bool broken)
{
    ADD(plan, "{'type':'turntable','name':'paddle%d','brushes':[%s],'turnSpeed':0.3,'held':%s}",
        plan->number, slab(plan, 0, 12, 0, 0.4f).text, broken ? "true" : "false");
}

/* Only one leaf has the lock, and only the other can be touched. */
static void double_door(Plan *plan, bool broken)
{
    for (int side = -1; side <= 1; side += 2) {
        ADD(plan,
            "{'type':'door','name':'gate%d','group':'g%d','brushes':[%s],'travel':%s,'use':false,"
            "'wait':0,%s}",
            plan->number, plan->number,
            box(plan, pawl_vec3(1.5f * (float)side, 6, 0), pawl_vec3(3, 12, 0.1f)).text,
            point(plan, 3 * (float)side, 0, -plan->z).text,
            side < 0 ? "'key':'blue'" : "'touch':true");
    }
    ADD(plan, "{'type':'key','color':'blue','at':%s}", point(plan, 1, 1, broken ? -6 : 6).text);
}

/* It rests at the end of its travel, and nothing opens it. */
static void displaced_door(Plan *plan, bool broken)
{
    float bottom = broken ? -12 : 0;
    ADD(plan,
        "{'type':'door','name':'gate%d','brushes':[%s],'travel':[0,12,0],'use':false,'startsOpen':"
        "true}",
        plan->number, slab(plan, bottom, bottom + 12, 0, 1).text);
}

static void stiff_door(Plan *plan, bool broken)
{
    ADD(plan, "{'type':'door','name':'gate%d','brushes':[%s],'travel':[0,%s,0],'approach':2}",
        plan->number, slab(plan, 0, 12, 0, 1).text, broken ? "0.4" : "3");
}

/* A trigger fires a list of relays, of which two share a name, and one of those opens the gate. */
static void relay_of_a_difficulty(Plan *plan, bool broken)
{
    int n = plan->number;
    add_gate(plan, "");
    ADD(plan, "{'type':'trigger','at':%s,'size':[1,2,1],'target':['idle%d','relay%d']}",
        point(plan, 1, 1, 6).text, n, n);
    ADD(plan, "{'type':'relay','at':[0,0,0],'name':'idle%d','message':'a'}", n);
    ADD(plan, "{'type':'relay','at':[0,0,0],'name':'relay%d','message':'b'}", n);
    ADD(plan,
        "{'type':'relay','at':[0,0,0],'name':'relay%d','target':'gate%d','difficulties':['%s']}", n,
        n, broken ? "hard" : "normal");
}

static void remote_teleporter(Plan *plan, bool broken)
{
    int n = plan->number;
    add_brush(plan, slab(plan, 0, 12, 0, 0.05f));
    ADD(plan,
        "{'type':'teleporter','name':'pad%d','remote':true,'at':%s,'size':[1,2,1],'destination':'"
        "there%d'}",
        n, point(plan, 1, 1, 4).text, n);
    ADD(plan, "{'type':'trigger','at':%s,'size':[1,2,1],'target':'pad%d'}",
        point(plan, 1, 1, broken ? -6 : 4).text, n);
    ADD(plan, "{'type':'marker','name':'there%d','at':%s}", n, point(plan, 0, 0, -4).text);
}

static void describe_guard(const PawlEntityDef *def, PawlLogic *logic)
{
    (void)def;
    logic->stimuli = PAWL_ON_DAMAGE;
    logic->once = true;
}

static const PawlProperty guard_properties[] = {PAWL_FIRING_PROPERTIES, {0}};
static const PawlKind guard_kind = {
    .name = "guard", .properties = guard_properties, .actor = true, .describe = describe_guard};

typedef void Sort(Plan *plan, bool broken);
static Sort *const sorts[] = {approach_door,
                              spent_key,
                              shot_button,
                              counter_and_delay,
                              removed_wall,
                              breakable,
                              teleporter,
                              lift,
                              train,
                              push,
                              dive,
                              lava,
                              guard,
                              turning_door,
                              turntable,
                              double_door,
                              stiff_door,
                              relay_of_a_difficulty,
                              remote_teleporter,
                              displaced_door,
                              ledge,
                              gap,
                              crawlway,
                              passing_lift};

typedef struct Planted {
    PawlKinds *kinds;
    PawlLevel *level;
    PawlProof *proof;
    PawlError error; /* the proof's first */
    size_t warnings;
} Planted;

/* The last section may be broken. */
static Planted plant_with(Sort *first, Sort *last, bool broken, float yaw, PawlProofDesc desc)
{
    Plan plan = {.yaw = yaw, .z = -SECTION};
    PawlBuffer json = {0};
    float length = 2 * SECTION + 12;
    add_brush(&plan, slab(&plan, -1, 0, 0, length));
    add_brush(&plan, slab(&plan, 12, 13, 0, length));
    for (int side = -1; side <= 1; side += 2) {
        add_brush(&plan, box(&plan, pawl_vec3(3.5f * (float)side, 6, 0), pawl_vec3(1, 14, length)));
        add_brush(&plan, slab(&plan, 0, 12, (float)side * length / 2, 1));
    }
    pawl_buffer_print(&plan.entities, "{'type':'player_spawn','at':%s}",
                      point(&plan, 0, 0, SECTION + 3).text);
    ADD(&plan, "{'type':'exit','at':%s,'size':[1,2,1]}", point(&plan, 0, 1, -SECTION - 3).text);
    for (; plan.number < 2; plan.number++) {
        plan.z = -SECTION * ((float)plan.number + 0.5f);
        (plan.number ? last : first)(&plan, plan.number && broken);
    }
    pawl_buffer_print(&json, "{'version':2,'brushes':[%s],'entities':[%s]}", plan.brushes.data,
                      plan.entities.data);
    for (char *quote = json.data; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Planted planted = {plain_kinds()};
    PawlIssues issues = {0};
    PawlReach reach = pawl_reach(NULL);
    pawl_kinds_add(planted.kinds, &guard_kind);
    planted.level = pawl_level_parse(json.data, json.size, planted.kinds, &issues);
    if (!planted.level) {
        fail_msg("%s: %s", issues.first_error.path, issues.first_error.message);
    }
    size_t read = issues.count;
    desc.level = planted.level;
    desc.kinds = planted.kinds;
    desc.reach = &reach;
    planted.proof = pawl_prove(&desc, &issues);
    assert_non_null(planted.proof);
    planted.error = issues.first_error;
    planted.warnings = issues.count - issues.errors - read;
    pawl_issues_free(&issues);
    pawl_buffer_free(&json);
    pawl_buffer_free(&plan.brushes);
    pawl_buffer_free(&plan.entities);
    return planted;
}

static Planted plant(Sort *first, Sort *last, bool broken, float yaw, float attack_range)
{
    return plant_with(first, last, broken, yaw, (PawlProofDesc){.attack_range = attack_range});
}

/* The search is given no time, so the verdict is the survey's. */
static Planted survey(Sort *first, Sort *last, bool broken, float yaw)
{
    return plant_with(first, last, broken, yaw, (PawlProofDesc){.max_steps = 1});
}

static void uproot(Planted planted)
{
    pawl_proof_destroy(planted.proof);
    pawl_level_destroy(planted.level);
    pawl_kinds_destroy(planted.kinds);
}

static PawlSim *new_sim(Planted planted)
{
    return pawl_sim_create(&(PawlSimDesc){planted.level, planted.kinds, .no_actors = true}, NULL);
}

static bool witness_finishes(Planted planted)
{
    const PawlProof *proof = planted.proof;
    PawlSim *sim = new_sim(planted);
    for (size_t step = 0, struck = 0; step < proof->step_count; step++) {
        for (; struck < proof->strike_count && proof->strikes[struck].step == step; struck++) {
            pawl_strike(sim, proof->strikes[struck].entity);
        }
        pawl_sim_step(sim, &proof->inputs[step]);
    }
    bool finished = pawl_sim_outcome(sim) == PAWL_COMPLETE;
    pawl_sim_destroy(sim);
    return finished;
}

/* Returns how many levels were wrongly judged. */
static int try_sorts(bool broken)
{
    uint64_t rounds = how_many("PAWL_MACHINE_ROUNDS", 1, broken ? 1 : 3);
    size_t stride = broken ? (is_long_run() ? 1 : 5) : 1;
    PawlRandom random = pawl_random_seed(14, 0);
    int wrong = 0;
    for (size_t i = 0; i < (size_t)rounds * PAWL_COUNT(sorts); i += stride) {
        size_t first = pawl_random_below(&random, PAWL_COUNT(sorts));
        float yaw = (float)pawl_random_below(&random, 628) / 100;
        /* A key that is left over from the first section would open the second. */
        first = first == i % PAWL_COUNT(sorts) && broken ? 0 : first;
        Sort *last = sorts[i % PAWL_COUNT(sorts)];
        Planted planted = plant(sorts[first], last, broken, yaw, 40);
        bool proved = planted.proof->verdict == PAWL_COMPLETABLE;
        /* The floor of a gap is a pit; nothing else is amiss. */
        size_t pits = (size_t)(sorts[first] == gap) + (last == gap);
        if (broken ? proved : !proved || !witness_finishes(planted) || planted.warnings > pits) {
            print_error("sorts %zu and %zu at a yaw of %.2f\n", first, i % PAWL_COUNT(sorts),
                        (double)yaw);
            wrong++;
        }
        uproot(planted);
    }
    return wrong;
}

TEST(every_machine_is_proved_at_any_turn_with_a_witness_that_plays)
{
    assert_int_equal(try_sorts(false), 0);
}

TEST(no_broken_machine_is_proved)
{
    assert_int_equal(try_sorts(true), 0);
}

TEST(no_whole_machine_is_called_impossible)
{
    PawlRandom random = pawl_random_seed(15, 0);
    for (size_t i = 0; i < how_many("PAWL_MACHINE_ROUNDS", 1, 4) * PAWL_COUNT(sorts); i++) {
        Sort *first = sorts[pawl_random_below(&random, PAWL_COUNT(sorts))];
        Planted planted = survey(first, sorts[i % PAWL_COUNT(sorts)], false,
                                 (float)pawl_random_below(&random, 628) / 100);
        assert_string_equal(planted.error.message, "");
        assert_int_equal(planted.proof->verdict, PAWL_UNDECIDED);
        uproot(planted);
    }
}

TEST(a_broken_machine_is_impossible_with_its_cause)
{
    static const struct {
        Sort *sort;
        const char *cause;
    } faults[] = {
        {approach_door, "door \"gate1\" is in the way, and nothing opens it"},
        {spent_key, "the key \"red\" lies behind its own door \"gate1\""},
        {counter_and_delay, "needs counter \"count1\", which counts to 3 but gets only to 2"},
        {removed_wall, "wall \"wall1\" is in the way, and needs trigger at"},
        {breakable, "is in the way, and nothing removes it"},
        {teleporter, "it is sealed off"},
        {dive, "it is sealed off"},
        {turning_door, "door \"gate1\" is in the way, and nothing opens it"},
        {turntable, "turntable \"paddle1\" is in the way, and nothing starts it"},
        {double_door, "the key \"blue\" lies behind its own door \"gate1\""},
        {stiff_door, "door \"gate1\" opens too little"},
        {relay_of_a_difficulty, "door \"gate1\" is in the way, and nothing opens it"},
        {displaced_door, "door \"gate1\" is in the way, and nothing opens it"},
        {remote_teleporter, "teleporter \"pad1\" is needed, and nothing that sets it going"},
        {lift, "m short of the floor"},
        {train, "m short of the floor"},
        {push, "is too weak: 6 m/s"},
        {ledge, "is too high: 2 m up"},
        {gap, "is too wide to jump"},
        {crawlway, "it is sealed off"},
    };
    /* The other faults might be got past from a fast gate or an actor's head. */
    enum { WALLS_AND_LOCKS = 14 };
    static Sort *const no_catapults[] = {removed_wall, breakable, teleporter,
                                         lava,         ledge,     crawlway};
    PawlRandom random = pawl_random_seed(16, 0);
    for (size_t i = 0; i < how_many("PAWL_MACHINE_ROUNDS", 1, 4) * PAWL_COUNT(faults); i++) {
        Sort *last = faults[i % PAWL_COUNT(faults)].sort;
        Sort *first = i % PAWL_COUNT(faults) < WALLS_AND_LOCKS
                          ? sorts[pawl_random_below(&random, PAWL_COUNT(sorts))]
                          : no_catapults[pawl_random_below(&random, PAWL_COUNT(no_catapults))];
        float yaw = (float)pawl_random_below(&random, 628) / 100;
        Planted planted = survey(first == last ? lava : first, last, true, yaw);
        if (!strstr(planted.error.message, faults[i % PAWL_COUNT(faults)].cause)) {
            fail_msg("fault %zu at a yaw of %.2f: \"%s\"", i % PAWL_COUNT(faults), (double)yaw,
                     planted.error.message);
        }
        assert_int_equal(planted.proof->verdict, PAWL_IMPOSSIBLE);
        uproot(planted);
    }
}

TEST(a_failed_allocation_in_a_survey_of_machines_is_reported_and_leaks_nothing)
{
    Planted planted = survey(teleporter, removed_wall, true, 0);
    PawlReach reach = pawl_reach(NULL);
    for (size_t fail_at = 1, done = 0; !done; fail_at += is_long_run() ? 3 : 7) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        PawlProof *proof = pawl_prove(&(PawlProofDesc){.level = planted.level,
                                                       .kinds = planted.kinds,
                                                       .reach = &reach,
                                                       .max_steps = 1,
                                                       .allocator = &counter.allocator},
                                      NULL);
        done = proof != NULL;
        assert_true(!proof || proof->verdict == PAWL_IMPOSSIBLE);
        pawl_proof_destroy(proof);
        assert_int_equal(counter.live, 0);
    }
    uproot(planted);
}

TEST(a_player_who_cannot_attack_is_assumed_no_shot_and_not_called_stuck)
{
    Planted planted = plant(approach_door, shot_button, false, 0, 0);
    assert_int_equal(planted.proof->verdict, PAWL_UNDECIDED);
    assert_int_equal(planted.proof->strike_count, 0);
    uproot(planted);
}

TEST(the_route_names_what_was_assumed)
{
    Planted planted = plant(guard, shot_button, false, 1, 40);
    uint32_t deeds = 0;
    for (size_t i = 0; i < planted.proof->route_count; i++) {
        deeds |= 1U << planted.proof->route[i].deed;
    }
    assert_true(deeds >> PAWL_DEED_KILL & 1);
    assert_true(deeds >> PAWL_DEED_SHOOT & 1);
    uproot(planted);
}

TEST(a_pilot_follows_a_tours_errands)
{
    Planted planted = plant(counter_and_delay, dive, false, 2, 0);
    PawlSim *sim = new_sim(planted);
    PawlPilot *pilot = pawl_pilot_create(sim, NULL, NULL);
    PawlInput input;
    pawl_pilot_follow(pilot, planted.proof->errands, planted.proof->errand_count);
    while (pawl_pilot_step(pilot, &input) == PAWL_PILOT_UNDER_WAY) {
        pawl_sim_step(sim, &input);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    pawl_pilot_destroy(pilot);
    pawl_sim_destroy(sim);
    uproot(planted);
}

TEST(the_map_draws_a_turned_floor_as_a_polygon)
{
    Planted planted = plant(approach_door, lift, false, 0.5f, 0);
    PawlBuffer svg = {0};
    assert_true(pawl_proof_map(planted.proof, &svg, NULL));
    assert_non_null(strstr(strstr(svg.data, "id=\"floors\""), "<polygon"));
    pawl_buffer_free(&svg);
    uproot(planted);
}

TEST(a_failed_allocation_in_a_tour_is_reported_and_leaks_nothing)
{
    Planted planted = plant(teleporter, shot_button, false, 1, 40);
    for (size_t fail_at = 1, done = 0; !done; fail_at += is_long_run() ? 3 : 17) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        PawlProof *proof =
            pawl_prove(&(PawlProofDesc){planted.level, planted.kinds, .attack_range = 40,
                                        .allocator = &counter.allocator},
                       NULL);
        done = proof != NULL;
        assert_true(!proof || proof->verdict == PAWL_COMPLETABLE);
        pawl_proof_destroy(proof);
        assert_int_equal(counter.live, 0);
        assert_int_equal(done, counter.requests < fail_at);
    }
    uproot(planted);
}

int run_machine_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_machine_is_proved_at_any_turn_with_a_witness_that_plays),
        cmocka_unit_test(no_broken_machine_is_proved),
        cmocka_unit_test(no_whole_machine_is_called_impossible),
        cmocka_unit_test(a_broken_machine_is_impossible_with_its_cause),
        cmocka_unit_test(a_failed_allocation_in_a_survey_of_machines_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_player_who_cannot_attack_is_assumed_no_shot_and_not_called_stuck),
        cmocka_unit_test(the_route_names_what_was_assumed),
        cmocka_unit_test(a_pilot_follows_a_tours_errands),
        cmocka_unit_test(the_map_draws_a_turned_floor_as_a_polygon),
        cmocka_unit_test(a_failed_allocation_in_a_tour_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests_name("machine", tests, NULL, NULL);
}
