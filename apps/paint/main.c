/* Paints each pattern of a JSON file as NAME_albedo.jpg, NAME_normal.jpg and NAME_orm.jpg. */
#include "jpeg.h"

#include <pawl/cli.h>
#include <pawl/core.h>
#include <pawl/render/pattern.h>

#include <string.h>

enum { QUALITY = 92 };

static PawlPattern read_pattern(const PawlJson *place)
{
    static const char *const layouts[] = {"whole", "courses", "cells", NULL};
    static const char *const motifs[] = {"none",    "ribs",    "flutes", "holes", "tread",
                                         "stripes", "rosette", "brace",  NULL};
    static const char *const keys[] = {
        "side",         "layout",     "columns",   "rows",       "stagger",
        "irregularity", "gap",        "bevel",     "frame",      "rivets",
        "motif",        "motifCount", "color",     "otherColor", "gapColor",
        "motifColor",   "stainColor", "mottle",    "grain",      "pitting",
        "cracks",       "stain",      "roughness", "metallic",   NULL};
    pawl_json_warn_of_unknown_keys(place, keys);
    uint32_t color = pawl_json_rgb(place, "color", 0x808080);
    return (PawlPattern){.layout = pawl_json_choice(place, "layout", layouts, PAWL_PATTERN_COURSES),
                         .columns = pawl_json_int(place, "columns", 1, 256, 1),
                         .rows = pawl_json_int(place, "rows", 1, 256, 1),
                         .stagger = pawl_json_float(place, "stagger", 0),
                         .irregularity = pawl_json_float(place, "irregularity", 0),
                         .gap = pawl_json_float(place, "gap", 0.008f),
                         .bevel = pawl_json_float(place, "bevel", 0.012f),
                         .frame = pawl_json_float(place, "frame", 0),
                         .rivets = pawl_json_float(place, "rivets", 0),
                         .motif = pawl_json_choice(place, "motif", motifs, PAWL_MOTIF_NONE),
                         .motif_count = pawl_json_int(place, "motifCount", 1, 256, 1),
                         .color = color,
                         .other_color = pawl_json_rgb(place, "otherColor", color),
                         .gap_color = pawl_json_rgb(place, "gapColor", 0x383430),
                         .motif_color = pawl_json_rgb(place, "motifColor", 0x404040),
                         .stain_color = pawl_json_rgb(place, "stainColor", 0x404040),
                         .mottle = pawl_json_float(place, "mottle", 0.5f),
                         .grain = pawl_json_float(place, "grain", 0),
                         .pitting = pawl_json_float(place, "pitting", 0.3f),
                         .cracks = pawl_json_float(place, "cracks", 0),
                         .stain = pawl_json_float(place, "stain", 0),
                         .roughness = pawl_json_float(place, "roughness", 0.9f),
                         .metallic = pawl_json_float(place, "metallic", 0),
                         .seed = pawl_hash_string(place->key, 0) & 0xFFFF};
}

static PawlPath map_path(const char *folder, const char *name, int map)
{
    static const char *const kinds[] = {"albedo", "normal", "orm"};
    return pawl_path("%s/%s_%s.jpg", folder, name, kinds[map]);
}

static bool next_pattern(const PawlJson *root, PawlJson *member)
{
    while (pawl_json_next_member(root, member)) {
        if (strcmp(member->key, "version") != 0 && !pawl_json_key_is_comment(member->key)) {
            return true;
        }
    }
    return false;
}

static int paint(const PawlPattern *pattern, int side, const char *folder, const char *name)
{
    PawlImage maps[3];
    PawlError error = {0};
    int status = pawl_pattern_paint(pattern, side, maps, NULL, &error)
                     ? PAWL_EXIT_FINE
                     : pawl_report_error(name, &error);
    for (int map = 0; map < 3; map++) {
        PawlPath path = map_path(folder, name, map);
        if (status == PAWL_EXIT_FINE && !jpeg_save(&maps[map], QUALITY, path.text, &error)) {
            status = pawl_report_error(path.text, &error);
        }
        pawl_image_free(&maps[map]);
    }
    return status;
}

static int paint_all(const char *file, const char *folder)
{
    PawlIssues issues = {0};
    PawlJson root;
    int status = PAWL_EXIT_FINE;
    if (pawl_json_load(&root, file, &issues) &&
        pawl_json_check_version(&root, "version", "pattern file", 1)) {
        for (PawlJson member = {0}; status == PAWL_EXIT_FINE && next_pattern(&root, &member);) {
            PawlJson object = pawl_json_object(&member, NULL);
            PawlPattern pattern = read_pattern(&object);
            int side = (int)pawl_json_int(&object, "side", 4, 2048, 256);
            status = issues.errors ? status : paint(&pattern, side, folder, member.key);
        }
    }
    pawl_json_free(&root);
    pawl_report_issues(stderr, file, &issues);
    status = pawl_worse_status(status, pawl_issues_status(&issues));
    pawl_issues_free(&issues);
    return status;
}

int main(int argc, char **argv)
{
    const PawlUsage usage = {
        .program = "paint-textures", .operands = "PATTERNS.json FOLDER", .least = 2, .most = 2};
    PawlArguments arguments;
    if (pawl_arguments_parse(&arguments, &usage, argc, argv)) {
        arguments.status = paint_all(arguments.operands[0], arguments.operands[1]);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
