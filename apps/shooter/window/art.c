#include "art.h"

#include <pawl/core.h>

#include <string.h>

/* NULL if it cannot be read. Only the game's own files count towards its exit status. */
static PawlPuppet *load_file(Art *art, PawlPath path, bool is_games)
{
    for (size_t i = 0; i < art->files.count; i++) {
        if (strcmp(art->files.items[i].path.text, path.text) == 0) {
            return art->files.items[i].puppet;
        }
    }
    PawlIssues issues = {0};
    PuppetFile file = {.path = path};
    if (is_games || pawl_path_exists(path.text)) {
        file.puppet = pawl_puppet_load(art->scene, path.text, &issues);
    } else {
        pawl_issues_add(&issues, PAWL_WARNING, NULL,
                        "the roster names this file, which is absent; using a stand-in");
    }
    if (!pawl_array_push(NULL, &art->files, file)) {
        pawl_puppet_destroy(file.puppet);
        file.puppet = NULL;
        pawl_issues_add_out_of_memory(&issues);
    }
    if (is_games) {
        pawl_host_report(art->host, path.text, &issues);
    } else {
        pawl_host_print_issues(art->host, path.text, &issues);
    }
    pawl_issues_free(&issues);
    return file.puppet;
}

static PawlPath games_path(const Art *art, const char *file)
{
    return pawl_path_join(pawl_path_join(art->host->assets.text, "models").text, file);
}

static const PawlPuppet *load(Art *art, const char *name)
{
    return load_file(art, games_path(art, pawl_path("%s.json", name).text), true);
}

/* From the game's models, or else from the level's. */
static PawlPuppet *find(Art *art, const char *file)
{
    PawlPath path = games_path(art, file);
    bool is_games = pawl_path_exists(path.text);
    if (!is_games && art->level_path.text[0]) {
        pawl_level_find_asset(&(PawlLevelFiles){.level_path = art->level_path.text},
                              pawl_path_join("models", file).text, path.text, sizeof path.text);
    }
    return load_file(art, path, is_games);
}

static const PawlPuppet *find_or(Art *art, const char *name, const char *stand_in)
{
    const PawlPuppet *puppet = find(art, pawl_path("%s.json", name).text);
    puppet = puppet ? puppet : load(art, stand_in);
    return puppet ? puppet : art->stand_in;
}

static float height_built_for(const ShooterSpecies *species, const ShooterRoster *game)
{
    for (uint32_t i = 0; i < game->species_count; i++) {
        if (strcmp(game->species[i].puppet, species->puppet) == 0) {
            return game->species[i].height;
        }
    }
    return species->height;
}

MonsterArt art_load_monster(Art *art, const ShooterSpecies *species, const ShooterRoster *game)
{
    PawlPuppet *puppet =
        find(art, species->model ? species->model : pawl_path("%s.json", species->puppet).text);
    if (!puppet) { /* the stand-in is a metre tall */
        return (MonsterArt){.puppet = art->stand_in, .scale = species->height};
    }
    if (!species->model) {
        float scale = species->height / height_built_for(species, game);
        return (MonsterArt){.puppet = puppet, .scale = scale, .walk_per_metre = 1 / scale};
    }
    /* Outstretched arms and tails may pass the collider. Two steps cover about its height. */
    pawl_puppet_fit(puppet, glms_vec3_one());
    return (MonsterArt){.puppet = puppet,
                        .scale = species->height,
                        .walk_per_metre =
                            pawl_puppet_clip_seconds(puppet, "walk") / species->height};
}

void art_load_roster(Art *art, const PawlSim *sim, const char *level_path)
{
    art->level_path = pawl_path("%s", pawl_sim_level(sim)->from_peer ? "" : level_path);
    const ShooterRoster *roster = shooter_roster(sim);
    const ShooterRoster *game = shooter_game_roster(pawl_sim_desc(sim)->kinds);
    for (uint32_t i = 0; i < roster->species_count; i++) {
        art->roster.monsters[i] = art_load_monster(art, &roster->species[i], game);
    }
    for (uint32_t i = 0; i < roster->weapon_count; i++) {
        art->roster.weapons[i] = find_or(art, roster->weapons[i].puppet, "pistol");
    }
    for (uint32_t i = 0; i < roster->ammo_count; i++) {
        art->roster.ammo[i] = find_or(art, roster->ammo[i].puppet, "bullets");
    }
    for (uint32_t i = 0; i < roster->look_count; i++) {
        const char *name = roster->looks[i].puppet;
        art->roster.looks[i] = name ? find_or(art, name, "rocket") : NULL;
    }
}

bool art_load(Art *art, PawlHost *host, PawlScene *scene)
{
    art->host = host;
    art->scene = scene;
    for (size_t i = 0; i < PAWL_COUNT(art->gifts); i++) {
        art->gifts[i] = load(art, shooter_gift_names[i]);
    }
    art->stand_in = load(art, "stand_in");
    art->player = load(art, "player");
    art->barrel = load(art, "barrel");
    art->note = load(art, "note");
    return host->status == 0;
}

const PawlPuppet *art_of_pickup(const Art *art, const ShooterPickup *pickup)
{
    return pickup->gift == SHOOTER_GIFT_AMMO     ? art->roster.ammo[pickup->item]
           : pickup->gift == SHOOTER_GIFT_WEAPON ? art->roster.weapons[pickup->item]
                                                 : art->gifts[pickup->gift];
}

void art_free(Art *art)
{
    for (size_t i = 0; i < art->files.count; i++) {
        pawl_puppet_destroy(art->files.items[i].puppet);
    }
    pawl_array_free(NULL, &art->files);
}
