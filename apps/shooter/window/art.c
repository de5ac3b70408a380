#include "art.h"

#include <pawl/core.h>

#include <string.h>

/* NULL if it is faulty; or if it is absent, which is only a warning when it has a stand-in. */
static PawlPuppet *load_file(Art *art, const char *name, bool has_stand_in)
{
    PuppetFile file = {
        .path = pawl_path_join(pawl_path_join(art->host->assets.text, "models").text, name)};
    for (size_t i = 0; i < art->files.count; i++) {
        if (strcmp(art->files.items[i].path.text, file.path.text) == 0) {
            return art->files.items[i].puppet;
        }
    }
    PawlIssues issues = {0};
    if (has_stand_in && !pawl_path_exists(file.path.text)) {
        pawl_issues_add(&issues, PAWL_WARNING, NULL,
                        "the roster names this file, which is absent; using a stand-in");
    } else {
        file.puppet = pawl_puppet_load(art->scene, file.path.text, &issues);
    }
    if (!pawl_array_push(NULL, &art->files, file)) {
        pawl_puppet_destroy(file.puppet);
        file.puppet = NULL;
        pawl_issues_add_out_of_memory(&issues);
    }
    pawl_host_report(art->host, file.path.text, &issues);
    pawl_issues_free(&issues);
    return file.puppet;
}

static const PawlPuppet *load(Art *art, const char *name)
{
    return load_file(art, pawl_path("%s.json", name).text, false);
}

static const PawlPuppet *load_or(Art *art, const char *name, const char *stand_in)
{
    const PawlPuppet *puppet = load_file(art, pawl_path("%s.json", name).text, true);
    return puppet ? puppet : load(art, stand_in);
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
    PawlPuppet *puppet = load_file(
        art, species->model ? species->model : pawl_path("%s.json", species->puppet).text, true);
    if (!puppet) { /* the stand-in is a metre tall */
        return (MonsterArt){.puppet = load(art, "stand_in"), .scale = species->height};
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

void art_load_roster(Art *art, RosterArt *own, const PawlSim *sim)
{
    const ShooterRoster *roster = shooter_roster(sim);
    const ShooterRoster *game = shooter_game_roster(pawl_sim_desc(sim)->kinds);
    for (uint32_t i = 0; i < roster->species_count; i++) {
        own->monsters[i] = art_load_monster(art, &roster->species[i], game);
    }
    for (uint32_t i = 0; i < roster->weapon_count; i++) {
        own->weapons[i] = load_or(art, roster->weapons[i].puppet, "pistol");
    }
    for (uint32_t i = 0; i < roster->ammo_count; i++) {
        own->ammo[i] = load_or(art, roster->ammo[i].puppet, "bullets");
    }
    for (uint32_t i = 0; i < roster->look_count; i++) {
        const char *name = roster->looks[i].puppet;
        own->looks[i] = name ? load_or(art, name, "rocket") : NULL;
    }
}

bool art_load(Art *art, PawlHost *host, PawlScene *scene)
{
    art->host = host;
    art->scene = scene;
    for (size_t i = 0; i < PAWL_COUNT(art->gifts); i++) {
        art->gifts[i] = load(art, shooter_gift_names[i]);
    }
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
