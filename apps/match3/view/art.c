#include "art.h"

typedef struct Dish {
    const char *name;
    uint32_t color;
} Dish;

static const Dish dishes[] = {
    {"banh_mi", 0xff9a30},     {"banh_xeo", 0xffe22e}, {"egg_coffee", 0x4aa8ff},
    {"spring_roll", 0xffa8d4}, {"pho", 0xff4438},      {"water_spinach", 0x62d83a},
};
static const Dish specials[PAWL_SPECIAL_COUNT] = {
    {"row_popper", 0xff5ab8},  {"column_popper", 0xb07aff}, {"sticky_rice", 0xfff0a0},
    {"firecracker", 0xff7a2a}, {"dragon_fly", 0x4af0e0},
};

enum { DISH_COUNT = PAWL_COUNT(dishes) };

PawlTexture art_sprite(const PawlHost *host, const char *name)
{
    PawlPath path;
    pawl_format(path.text, sizeof path.text, "%s/sprites/%s.png", host->assets.text, name);
    return pawl_textures_get(host->textures, path.text, PAWL_TEXTURE_SPRITE);
}

PawlTexture art_special(const PawlHost *host, int special)
{
    return art_sprite(host, specials[special - PAWL_TILE_FIRST_SPECIAL].name);
}

static PawlTexture named_sprite(const PawlHost *host, const char *folder, const char *file,
                                PawlTexture stand_in)
{
    if (!file) {
        return stand_in;
    }
    PawlPath path;
    pawl_stage_find_sprite(file, folder, host->assets.text, &path);
    return pawl_textures_get_or(host->textures, path.text, PAWL_TEXTURE_SPRITE, stand_in);
}

/* Types 1 to 6 get their usual dish. Others get a dish that is left over, and then tinted ones. */
static void hand_out_stand_ins(Art *art, const PawlHost *host, const PawlStage *stage,
                               const bool *absent)
{
    static const uint32_t tints[] = {0xffffff, 0xa080ff, 0x70e8d8, 0x909090};
    int uses[DISH_COUNT] = {0};
    for (int tile = 1; tile <= PAWL_TILE_LAST_REGULAR; tile++) {
        for (int dish = 0; !absent[tile] && dish < DISH_COUNT; dish++) {
            if (pawl_stage_tile_type(stage, tile) &&
                art->tiles[tile].texture.id == art_sprite(host, dishes[dish].name).id) {
                art->tiles[tile].color = pawl_rgb(dishes[dish].color);
                uses[dish]++;
            }
        }
    }
    for (int tile = 1; tile <= PAWL_TILE_LAST_REGULAR; tile++) {
        if (!absent[tile]) {
            continue;
        }
        int dish = (tile - 1) % DISH_COUNT;
        for (int other = 0; other < DISH_COUNT; other++) {
            dish = uses[other] < uses[dish] ? other : dish;
        }
        int round = uses[dish]++;
        art->tiles[tile] = (TileLook){art_sprite(host, dishes[dish].name),
                                      pawl_rgb(tints[round % PAWL_COUNT(tints)]),
                                      pawl_rgb(dishes[dish].color), round > 0};
    }
}

static void load_tiles(Art *art, const PawlHost *host, const PawlStage *stage, const char *folder)
{
    bool absent[PAWL_TILE_LAST_SPECIAL + 1] = {0};
    for (int tile = 1; tile <= PAWL_TILE_LAST_SPECIAL; tile++) {
        const PawlTileType *type = pawl_stage_tile_type(stage, tile);
        TileLook look = {.tint = pawl_rgb(0xffffff), .color = pawl_rgb(0xffe9b0)};
        if (pawl_tile_is_special(tile)) {
            look.texture = art_special(host, tile);
            look.color = pawl_rgb(specials[tile - PAWL_TILE_FIRST_SPECIAL].color);
        }
        look.texture = named_sprite(host, folder, type ? type->file : NULL, look.texture);
        absent[tile] = type && !look.texture.id;
        art->tiles[tile] = look;
    }
    hand_out_stand_ins(art, host, stage, absent);
}

void art_load(Art *art, const PawlHost *host, const PawlStage *stage, const char *folder)
{
    art->glow = art_sprite(host, "glow");
    art->ring = art_sprite(host, "ring");
    art->spark = art_sprite(host, "spark");
    art->crumb = art_sprite(host, "crumb");
    art->confetti = art_sprite(host, "confetti");
    art->puff = art_sprite(host, "puff");
    art->blast = art_sprite(host, "blast");
    art->rays = art_sprite(host, "rays");
    art->streak = art_sprite(host, "streak");
    art->board = art_sprite(host, "board");
    art->road = art_sprite(host, "road");
    art->scooter = named_sprite(host, folder, stage->blocker_file, art_sprite(host, "scooter"));
    load_tiles(art, host, stage, folder);
    for (int row = 0; row < stage->rows; row++) {
        for (int column = 0; column < stage->columns; column++) {
            const PawlBedType *bed = pawl_stage_bed_type(stage, stage->bed_map[row][column]);
            art->beds[row][column] =
                named_sprite(host, folder, bed ? bed->file : NULL, art_sprite(host, "bed"));
        }
    }
}
