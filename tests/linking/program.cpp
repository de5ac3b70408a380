// Uses the public macros, and something of each headless library, from C++.
#include <pawl/core.h>
#include <pawl/game.h>
#include <pawl/match3.h>
#include <pawl/physics.h>

#include <cstdio>
#include <cstring>

namespace
{

struct Coil {
    float tension;
};

struct Spring {
    PawlVec3 anchor;
    Coil coil;
    PawlEntity owner;
};

const PawlField coil_fields[] = {PAWL_FIELD_RANGE(Coil, tension, PAWL_F32, 0, 1)};
const PawlRowType coil_type = PAWL_ROW_TYPE(Coil, coil_fields);
const PawlField spring_fields[] = {
    PAWL_FIELD(Spring, anchor, PAWL_VEC3),
    PAWL_FIELD_STRUCT(Spring, coil, &coil_type),
    PAWL_FIELD_ENTITY(Spring, owner),
};
const PawlRowType spring_type = PAWL_ROW_TYPE_FULL(Spring, spring_fields, nullptr, 2, nullptr);

struct Ping {
    PawlEntity player;
    int count;
};

PAWL_DEFINE_EVENT(ping_event, Ping, "ping");

bool reads_its_event(PawlSim *sim)
{
    PAWL_EMIT(sim, ping_event, {pawl_player(sim, 0), 3});
    PAWL_EMIT(sim, ping_event, Ping{pawl_player(sim, 0), 4});
    int sum = 0;
    PAWL_EACH_EVENT (ping, sim, ping_event) {
        sum += ping->count;
    }
    return sum == 7;
}

bool describes_a_row()
{
    Spring slack = {};
    Spring taut = {};
    taut.anchor.y = PAWL_PI;
    PawlDifference difference;
    return pawl_row_type_check(&spring_type, nullptr) &&
           pawl_row_diff(&spring_type, &slack, &taut, &difference) &&
           std::strcmp(difference.field, "anchor.y") == 0;
}

bool walks_a_level()
{
    const char text[] = R"({"brushes": [{"at": [0, -0.5, 0], "size": [40, 1, 40]}],
                            "entities": [{"type": "player_spawn"}]})";
    PawlKindsDesc vocabulary = {};
    PawlKinds *kinds = pawl_kinds_create(&vocabulary);
    pawl_kinds_add_standard(kinds);
    pawl_kinds_add_event(kinds, &ping_event);
    PawlLevel *level = pawl_level_parse(text, sizeof text - 1, kinds, nullptr);
    PawlSimDesc desc = {};
    desc.level = level;
    desc.kinds = kinds;
    PawlSim *sim = level ? pawl_sim_create(&desc, nullptr) : nullptr;
    PawlInput input = {};
    input.move = pawl_vec2(0, 1);
    input.held = PAWL_ACTION_BIT(PAWL_ACTION_SPRINT);
    for (int step = 0; sim && step < 60; step++) {
        pawl_sim_step(sim, &input);
    }
    bool walked = sim && pawl_entity_feet(sim, pawl_player(sim, 0)).z < -2 && reads_its_event(sim);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return walked;
}

} // namespace

int main()
{
    bool ok = describes_a_row() && walks_a_level() && pawl_character_tuning().step_height > 0 &&
              pawl_stage_parse("{}", 2, nullptr, nullptr) == nullptr;
    std::puts(ok ? "It works." : "It gave a wrong result.");
    return ok ? 0 : 1;
}
