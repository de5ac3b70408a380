#include "art.h"

#include <pawl/core.h>

const char *const weapon_names[SHOOTER_WEAPON_COUNT] = {"fists", "pistol", "shotgun", "launcher"};

static const float puppet_strike_seconds[SHOOTER_SPECIES_COUNT] = {0.3f, 0.5f, 0.6f};

static PawlPuppet *load_file(const char *file, PawlHost *host, PawlScene *scene)
{
    PawlPath path = pawl_path_join(pawl_path_join(host->assets.text, "models").text, file);
    PawlIssues issues = {0};
    PawlPuppet *puppet = pawl_puppet_load(scene, path.text, &issues);
    pawl_host_report(host, path.text, &issues);
    pawl_issues_free(&issues);
    return puppet;
}

static void load(PawlPuppet **puppets, const char *const *names, size_t count, PawlHost *host,
                 PawlScene *scene)
{
    for (size_t i = 0; i < count; i++) {
        PawlPath file;
        pawl_format(file.text, sizeof file.text, "%s.json", names[i]);
        puppets[i] = load_file(file.text, host, scene);
    }
}

MonsterArt art_load_model(const ShooterSpecies *species, PawlHost *host, PawlScene *scene)
{
    MonsterArt art = {.puppet = load_file(species->model, host, scene)};
    if (art.puppet) {
        /* Outstretched arms and tails may pass the collider. Two steps cover about its height. */
        pawl_puppet_fit(art.puppet, glms_vec3_fill(species->height));
        art.walk_per_metre = pawl_puppet_clip_seconds(art.puppet, "walk") / species->height;
        art.strike_seconds = pawl_puppet_clip_seconds(art.puppet, "attack") / 2;
    }
    return art;
}

bool art_load(Art *art, PawlHost *host, PawlScene *scene)
{
    for (int i = 0; i < SHOOTER_SPECIES_COUNT; i++) {
        if (shooter_species[i].model) {
            art->monsters[i] = art_load_model(&shooter_species[i], host, scene);
        } else {
            art->monsters[i] =
                (MonsterArt){.walk_per_metre = 1, .strike_seconds = puppet_strike_seconds[i]};
            load(&art->monsters[i].puppet, &shooter_species_names[i], 1, host, scene);
        }
    }
    load(art->weapons, weapon_names, SHOOTER_WEAPON_COUNT, host, scene);
    load(art->gifts, shooter_gift_names, SHOOTER_GIFT_COUNT, host, scene);
    load(&art->player, (const char *[]){"player"}, 1, host, scene);
    load(&art->rocket, (const char *[]){"rocket"}, 1, host, scene);
    load(&art->barrel, (const char *[]){"barrel"}, 1, host, scene);
    load(&art->note, (const char *[]){"note"}, 1, host, scene);
    return host->status == 0;
}

static void destroy(PawlPuppet **puppets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pawl_puppet_destroy(puppets[i]);
    }
}

void art_free(Art *art)
{
    for (int i = 0; i < SHOOTER_SPECIES_COUNT; i++) {
        destroy(&art->monsters[i].puppet, 1);
    }
    destroy(art->weapons, SHOOTER_WEAPON_COUNT);
    destroy(art->gifts, SHOOTER_GIFT_COUNT);
    destroy(&art->player, 1);
    destroy(&art->rocket, 1);
    destroy(&art->barrel, 1);
    destroy(&art->note, 1);
}
