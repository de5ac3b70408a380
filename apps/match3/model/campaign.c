/* Finding a campaign's files, and what its stages hold. campaign_format.c reads it. */
#include "campaign.h"

#include <pawl/core/picture_path.h>

#include <string.h>

void campaign_free(Campaign *campaign)
{
    pawl_arena_free(&campaign->arena);
}

bool campaign_find(const Campaign *campaign, const char *file, PawlPath *path)
{
    const char *folders[] = {campaign->folder.text, campaign->assets};
    for (size_t i = 0; i < PAWL_COUNT(folders); i++) {
        *path = pawl_path_join(folders[i], file);
        if (pawl_path_exists(pawl_picture_path(path->text).text)) {
            return true;
        }
    }
    *path = pawl_path_join(folders[0], file);
    return false;
}

PawlPath campaign_stage_path(const Campaign *campaign, int number)
{
    PawlPath path;
    campaign_find(campaign, campaign->stages[number].file, &path);
    return path;
}

const Chapter *campaign_chapter_of(const Campaign *campaign, int number)
{
    return &campaign->chapters[campaign->stages[number].chapter];
}

static const char *copy_name(Campaign *campaign, const char *name)
{
    const char *copy = pawl_arena_copy_string(&campaign->arena, name);
    return copy ? copy : "?";
}

const StageOutline *campaign_outline(Campaign *campaign, int number)
{
    StageOutline *outline = &campaign->stages[number].outline;
    if (outline->name) {
        return outline;
    }
    PawlStage *stage = pawl_stage_load(campaign_stage_path(campaign, number).text, NULL, NULL);
    outline->name = copy_name(campaign, stage ? stage->name : NULL);
    if (stage) {
        for (size_t i = 0; i < stage->element_count; i++) {
            outline->elements[i] = copy_name(campaign, stage->elements[i].name);
        }
        outline->element_count = stage->element_count;
        outline->has_portals = stage->portal_count > 0;
        outline->has_stars = stage->stars[0] > 0;
    }
    pawl_stage_destroy(stage);
    return outline;
}

static bool outline_has(const StageOutline *outline, const char *element)
{
    for (size_t i = 0; element && i < outline->element_count; i++) {
        if (strcmp(outline->elements[i], element) == 0) {
            return true;
        }
    }
    return !element && outline->has_portals;
}

bool campaign_introduces(Campaign *campaign, int number, const char *element)
{
    for (int earlier = number - 1; earlier >= 1; earlier--) {
        if (outline_has(campaign_outline(campaign, earlier), element)) {
            return false;
        }
    }
    return true;
}
