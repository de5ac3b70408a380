#include "shooter_driver.h"

#include <stdlib.h>
#include <unistd.h>

Presenter presenter;
const char *shooter_program, *pawl_program;

const char arena[] = "{'name': 'Arena', 'next': 'second.json',"
                     " 'brushes': [{'at': [0, -0.5, -20], 'size': [12, 1, 60]}],"
                     " 'lights': [{'at': [0, 3, -3], 'intensity': 9, 'range': 20}],"
                     " 'entities': [{'type': 'player_spawn', 'at': [0, 0, 0]},"
                     "  {'type': 'pickup', 'gives': 'armour', 'at': [0, 0.5, -2]},"
                     "  {'type': 'pickup', 'gives': 'shells', 'at': [0, 0.5, -3]},"
                     "  {'type': 'monster', 'kind': 'runner', 'at': [0, 0, -28]},"
                     "  {'type': 'exit', 'at': [0, 1, -32], 'size': [12, 2, 1]}]}";

const PawlKinds *shooter_kinds(void)
{
    static PawlKinds *kinds;
    kinds = kinds ? kinds : shooter_kinds_create(NULL);
    return kinds;
}

/* The small campaign has the real one's art. */
static void link_art(const char *assets, const char *built)
{
    static const char *const folders[] = {"desktop", "models", "sound", "textures"};
    for (size_t i = 0; i < PAWL_COUNT(folders); i++) {
        PawlPath link = pawl_path_join(assets, folders[i]);
        PawlPath target;
        assert_non_null(realpath(pawl_path_join(built, folders[i]).text, target.text));
        assert_true(pawl_path_exists(link.text) || symlink(target.text, link.text) == 0);
    }
}

PawlGameDesc game_under_test(const char *assets)
{
    static PawlPath built;
    built = pawl_path_join(pawl_path_folder(shooter_program).text, "assets");
    if (assets) {
        link_art(assets, built.text);
    }
    PawlGameDesc desc = shooter_game(shooter_kinds(), &presenter);
    desc.assets = assets ? assets : built.text;
    if (assets) {
        bool has_maps = pawl_path_exists(pawl_path_join(assets, "levels/01.map").text);
        desc.level = has_maps ? "levels/01.map" : "levels/01.json";
    }
    return desc;
}

const ShooterInventory *inventory(void)
{
    return pawl_get(sim(), game->api.seats[0].entity, &shooter_inventory_component);
}
