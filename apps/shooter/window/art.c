#include "art.h"

#include <pawl/core.h>

const char *const weapon_names[SHOOTER_WEAPON_COUNT] = {"fists", "pistol", "shotgun", "launcher"};

static void load(PawlPuppet **puppets, const char *const *names, size_t count, PawlHost *host,
                 PawlScene *scene)
{
    for (size_t i = 0; i < count; i++) {
        PawlPath path;
        pawl_format(path.text, sizeof path.text, "%s/models/%s.json", host->assets.text, names[i]);
        PawlIssues issues = {0};
        puppets[i] = pawl_puppet_load(scene, path.text, &issues);
        pawl_host_report(host, path.text, &issues);
        pawl_issues_free(&issues);
    }
}

bool art_load(Art *art, PawlHost *host, PawlScene *scene)
{
    load(art->monsters, shooter_species_names, SHOOTER_SPECIES_COUNT, host, scene);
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
    destroy(art->monsters, SHOOTER_SPECIES_COUNT);
    destroy(art->weapons, SHOOTER_WEAPON_COUNT);
    destroy(art->gifts, SHOOTER_GIFT_COUNT);
    destroy(&art->player, 1);
    destroy(&art->rocket, 1);
    destroy(&art->barrel, 1);
    destroy(&art->note, 1);
}
