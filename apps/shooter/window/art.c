#include "art.h"

#include <pawl/core.h>

#include <string.h>

static PawlPath model_path(const PawlHost *host, const char *file)
{
    return pawl_path_join(pawl_path_join(host->assets.text, "models").text, file);
}

static PawlPuppet *load_file(Art *art, PawlPath path, float height, PawlHost *host,
                             PawlScene *scene)
{
    for (size_t i = 0; i < art->loaded.count; i++) {
        const LoadedPuppet *known = &art->loaded.items[i];
        if (strcmp(known->file.text, path.text) == 0 && known->height == height) {
            return known->puppet;
        }
    }
    PawlIssues issues = {0};
    LoadedPuppet loaded = {
        .file = path, .height = height, .puppet = pawl_puppet_load(scene, path.text, &issues)};
    if (loaded.puppet && !pawl_array_push(NULL, &art->loaded, loaded)) {
        pawl_puppet_destroy(loaded.puppet);
        loaded.puppet = NULL;
        pawl_issues_add_out_of_memory(&issues);
    }
    pawl_host_report(host, path.text, &issues);
    pawl_issues_free(&issues);
    if (loaded.puppet && height > 0) {
        /* Outstretched arms and tails may pass the collider. */
        pawl_puppet_fit(loaded.puppet, glms_vec3_fill(height));
    }
    return loaded.puppet;
}

static PawlPath puppet_path(const PawlHost *host, const char *name)
{
    return model_path(host, pawl_path("%s.json", name).text);
}

static bool exists(PawlPath path)
{
    return pawl_file_info(path.text).kind != PAWL_FILE_ABSENT;
}

static PawlPuppet *load(Art *art, const char *name, const char *stand_in, PawlHost *host,
                        PawlScene *scene)
{
    bool stands_in = stand_in && !exists(puppet_path(host, name));
    return load_file(art, puppet_path(host, stands_in ? stand_in : name), 0, host, scene);
}

MonsterArt art_load_monster(Art *art, const ShooterSpecies *species, PawlHost *host,
                            PawlScene *scene)
{
    if (!species->model || !exists(model_path(host, species->model))) {
        return (MonsterArt){.puppet = load(art, species->puppet, "runner", host, scene),
                            .walk_per_metre = 1,
                            .strike_seconds = species->strike_seconds};
    }
    MonsterArt monster = {
        .puppet = load_file(art, model_path(host, species->model), species->height, host, scene)};
    if (monster.puppet) { /* two steps cover about its height */
        monster.walk_per_metre = pawl_puppet_clip_seconds(monster.puppet, "walk") / species->height;
        monster.strike_seconds = pawl_puppet_clip_seconds(monster.puppet, "attack") / 2;
    }
    return monster;
}

void art_load_roster(Art *art, RosterArt *own, const ShooterRoster *roster, PawlHost *host,
                     PawlScene *scene)
{
    for (uint32_t i = 0; i < roster->species_count; i++) {
        own->monsters[i] = art_load_monster(art, &roster->species[i], host, scene);
    }
    for (uint32_t i = 0; i < roster->weapon_count; i++) {
        own->weapons[i] = load(art, roster->weapons[i].puppet, "pistol", host, scene);
    }
    for (uint32_t i = 0; i < roster->ammo_count; i++) {
        own->ammo[i] = load(art, roster->ammo[i].puppet, "bullets", host, scene);
    }
    for (uint32_t i = 0; i < roster->look_count; i++) {
        const char *name = roster->looks[i].puppet;
        own->looks[i] = name ? load(art, name, "rocket", host, scene) : NULL;
    }
}

bool art_load(Art *art, PawlHost *host, PawlScene *scene)
{
    for (size_t i = 0; i < PAWL_COUNT(art->gifts); i++) {
        art->gifts[i] = load(art, shooter_gift_names[i], NULL, host, scene);
    }
    art->player = load(art, "player", NULL, host, scene);
    art->barrel = load(art, "barrel", NULL, host, scene);
    art->note = load(art, "note", NULL, host, scene);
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
    for (size_t i = 0; i < art->loaded.count; i++) {
        pawl_puppet_destroy(art->loaded.items[i].puppet);
    }
    pawl_array_free(NULL, &art->loaded);
}
