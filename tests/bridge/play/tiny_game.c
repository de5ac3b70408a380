#include "tiny_game.h"

void (*adjust_game)(PawlGameDesc *desc);

typedef struct Loadout {
    float health;
} Loadout;

static const PawlField loadout_fields[] = {PAWL_FIELD(Loadout, health, PAWL_F32)};
static const PawlRowType loadout_type = PAWL_ROW_TYPE(Loadout, loadout_fields);
static const Loadout first_loadout = {.health = 80};

static PawlHealth *health_in(const PawlSim *world)
{
    return pawl_get(world, pawl_player(world, 0), &pawl_health_component);
}

static void take_loadout(const PawlSim *world, void *loadout)
{
    *(Loadout *)loadout = (Loadout){.health = health_in(world)->points};
}

static void give_loadout(PawlSim *world, const void *loadout)
{
    health_in(world)->points = ((const Loadout *)loadout)->health;
}

static void carry_health(PawlSim *world, PawlEntity player, const PawlSim *before, PawlEntity was)
{
    PawlHealth *health = pawl_get(world, player, &pawl_health_component);
    health->points = ((const PawlHealth *)pawl_get(before, was, &pawl_health_component))->points;
}

static void kill_the_fallen(PawlSim *world)
{
    if (pawl_entity_feet(world, pawl_player(world, 0)).y < -20) {
        pawl_sim_set_outcome(world, PAWL_DEAD);
    }
}

const PawlKinds *tiny_kinds(void)
{
    static PawlKinds *kinds;
    if (!kinds) {
        kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "tiny", .player.carry = carry_health});
        pawl_kinds_add_standard(kinds);
        pawl_kinds_add_action(kinds, "wave");
        pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_RULES, .run = kill_the_fallen});
    }
    return kinds;
}

/* It has a title screen only in the small campaign. */
PawlGameDesc game_under_test(const char *assets)
{
    PawlGameDesc desc = {
        .kinds = tiny_kinds(),
        .level = assets ? "levels/01.json" : NULL,
        .title_level = assets ? "title/title.json" : NULL,
        .assets = assets,
        .loadout = {.type = &loadout_type,
                    .first = &first_loadout,
                    .take = take_loadout,
                    .give = give_loadout},
    };
    if (adjust_game) {
        adjust_game(&desc);
    }
    adjust_game = NULL;
    return desc;
}
