#include "art.h"

#include "booster.h"

#include <pawl/core/picture_path.h>

#include <string.h>

typedef struct Dish {
    const char *name;
    uint32_t color;
} Dish;

static const Dish dishes[] = {
    {"banh_mi", 0xff9a30},     {"banh_xeo", 0xffe22e}, {"egg_coffee", 0x4aa8ff},
    {"spring_roll", 0xffa8d4}, {"pho", 0xff4438},      {"water_spinach", 0x62d83a},
};
static const uint32_t booster_colors[BOOSTER_KINDS] = {
    0xff5ab8, 0xb07aff, 0xfff0a0, 0xff7a2a, 0x4af0e0, 0xffd23f,
};

enum { DISH_COUNT = PAWL_COUNT(dishes) };

/* If it is nowhere, returns false and gives the path in `folder`. */
static bool find_sprite(const Media *media, const char *folder, const char *file, PawlPath *path)
{
    PawlPath beside = pawl_path_join(folder, file);
    bool is_beside = pawl_path_exists(pawl_picture_path(beside.text).text);
    if (!is_beside && media_find_picture(media, file, path)) {
        return true;
    }
    *path = beside;
    return is_beside;
}

static PawlTexture named_sprite(const Media *media, const char *folder, const char *file,
                                PawlTexture stand_in)
{
    if (!file) {
        return stand_in;
    }
    PawlPath path;
    find_sprite(media, folder, file, &path);
    return pawl_textures_get_or(media->host->textures, path.text, PAWL_TEXTURE_SPRITE, stand_in);
}

/* Types 1 to 6 get their usual dish. Others get a dish that is left over, and then tinted ones. */
static void hand_out_stand_ins(Art *art, const Media *media, const PawlStage *stage,
                               const bool *absent)
{
    static const uint32_t tints[] = {0xffffff, 0xa080ff, 0x70e8d8, 0x909090};
    int uses[DISH_COUNT] = {0};
    for (int tile = 1; tile <= PAWL_TILE_LAST_REGULAR; tile++) {
        for (int dish = 0; !absent[tile] && dish < DISH_COUNT; dish++) {
            if (pawl_stage_tile_type(stage, tile) &&
                art->tiles[tile].texture.id == media_sprite(media, dishes[dish].name).id) {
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
        art->tiles[tile] = (TileLook){media_sprite(media, dishes[dish].name),
                                      pawl_rgb(tints[round % PAWL_COUNT(tints)]),
                                      pawl_rgb(dishes[dish].color), round > 0 ? tile : 0};
    }
}

static void load_tiles(Art *art, const Media *media, const PawlStage *stage, const char *folder)
{
    bool absent[BOOSTER_HAMMER + 1] = {0};
    for (int tile = 0; tile <= BOOSTER_HAMMER; tile++) {
        const PawlTileType *type = pawl_stage_tile_type(stage, tile);
        TileLook look = {.tint = pawl_rgb(0xffffff), .color = pawl_rgb(0xffe9b0)};
        if (tile >= FIRST_BOOSTER) {
            look.texture = media_booster(media, tile);
            look.color = pawl_rgb(booster_colors[tile - FIRST_BOOSTER]);
        }
        look.texture = named_sprite(media, folder, type ? type->file : NULL, look.texture);
        absent[tile] = type && !look.texture.id;
        art->tiles[tile] = look;
    }
    hand_out_stand_ins(art, media, stage, absent);
}

/* The element's name as files have it, and then `ending`. */
static SoundName file_stem(const PawlStageElement *element, const char *ending)
{
    SoundName stem;
    pawl_format(stem.text, sizeof stem.text, "%s%s", element->name, ending);
    for (char *space = stem.text; (space = strchr(space, ' '));) {
        *space = '_';
    }
    return stem;
}

PawlPath art_element_file(const PawlStageElement *element, int hits)
{
    return pawl_path("sprites/%s.png",
                     file_stem(element, hits ? pawl_path("_%d", hits).text : "").text);
}

static TileLook element_look(const Media *media, const char *folder,
                             const PawlStageElement *element, int hits)
{
    static const uint32_t tints[] = {0xff8ac8, 0x8adcff, 0xe8b070, 0xc8d0e0,
                                     0x8ae070, 0xffe060, 0xc0a0ff, 0xff8070};
    static const char *const stand_ins[PAWL_STAGE_LAYER_COUNT] = {"stand_in_under", "stand_in_tile",
                                                                  "stand_in_over"};
    TileLook look = {.tint = pawl_rgb(0xffffff), .color = pawl_rgb(0xffe9b0)};
    PawlPath file = art_element_file(element, hits);
    PawlPath path;
    if (element->files[hits - 1][0]) {
        file = pawl_path("%s", element->files[hits - 1]);
    } else if (!find_sprite(media, folder, file.text, &path)) {
        file = art_element_file(element, 0);
        look.number = hits > 1 ? hits : 0;
    }
    look.texture = named_sprite(media, folder, file.text, (PawlTexture){0});
    if (!look.texture.id) {
        bool loose = element->layer == PAWL_STAGE_LAYER_TILE && element->falls;
        look.texture = media_sprite(media, loose ? "stand_in_loose" : stand_ins[element->layer]);
        look.tint = look.color =
            pawl_rgb(tints[(element->id - PAWL_TILE_FIRST_ELEMENT) % PAWL_COUNT(tints)]);
        look.number = hits > 1 ? hits : 0;
    }
    return look;
}

static SoundName sound_or(const Media *media, SoundName wanted, SoundName otherwise)
{
    return media_has_sound(media, wanted.text) ? wanted : otherwise;
}

static void choose_sounds(ElementLook *look, const Media *media, const PawlStageElement *element)
{
    PawlStageElement named = {.name = element->sound[0] ? element->sound : element->name};
    SoundName hit = file_stem(&named, "");
    SoundName gone = file_stem(&named, "_gone");
    if (element->damaged_by && !media_has_sound(media, hit.text) &&
        !media_has_sound(media, gone.text)) {
        pawl_log(&media->host->log, PAWL_LOG_WARNING,
                 "the element \"%s\" has no sound/%s.ogg or .wav; another sound stands in",
                 element->name, hit.text);
    }
    look->hit = sound_or(media, hit, (SoundName){"impact"});
    look->gone = sound_or(media, gone, look->hit);
    look->spread = sound_or(media, file_stem(&named, "_spread"), look->hit);
}

static void load_elements(Art *art, const Media *media, const PawlStage *stage, const char *folder)
{
    if (stage->element_count) {
        media_load_sounds(media, folder);
    }
    for (size_t i = 0; i < stage->element_count; i++) {
        const PawlStageElement *element = &stage->elements[i];
        ElementLook *look = &art->elements[i];
        for (int hits = 1; hits <= PAWL_STAGE_MAX_HITS; hits++) {
            look->by_hits[hits] = hits <= element->hits ? element_look(media, folder, element, hits)
                                                        : look->by_hits[hits - 1];
        }
        look->by_hits[0] = look->by_hits[1];
        art->tiles[element->id] = look->by_hits[element->hits];
        art->tiles[element->id].number = 0;
        choose_sounds(look, media, element);
    }
}

void art_load(Art *art, const Media *media, const PawlStage *stage, const char *folder)
{
    art->glow = media_sprite(media, "glow");
    art->ring = media_sprite(media, "ring");
    art->spark = media_sprite(media, "spark");
    art->crumb = media_sprite(media, "crumb");
    art->confetti = media_sprite(media, "confetti");
    art->puff = media_sprite(media, "puff");
    art->blast = media_sprite(media, "blast");
    art->rays = media_sprite(media, "rays");
    art->streak = media_sprite(media, "streak");
    art->board = media_sprite(media, "board");
    art->road = media_sprite(media, "road");
    art->scooter = named_sprite(media, folder, stage->blocker_file, media_sprite(media, "scooter"));
    load_tiles(art, media, stage, folder);
    load_elements(art, media, stage, folder);
    for (int row = 0; row < stage->rows; row++) {
        for (int column = 0; column < stage->columns; column++) {
            const PawlBedType *bed = pawl_stage_bed_type(stage, stage->bed_map[row][column]);
            art->beds[row][column] =
                named_sprite(media, folder, bed ? bed->file : NULL, media_sprite(media, "bed"));
        }
    }
}
