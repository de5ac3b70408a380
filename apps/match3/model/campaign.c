#include "campaign.h"

#include <pawl/match3.h>

PawlPath campaign_stage_path(const Campaign *campaign, int number)
{
    return pawl_path("%s/stages/stage_%02d.json", campaign->assets, number);
}

const char *campaign_stage_name(Campaign *campaign, const PawlLanguage *language, int number)
{
    PawlPhrase *name = &campaign->names[number];
    if (!name->text[0]) {
        PawlStage *stage = pawl_stage_load(campaign_stage_path(campaign, number).text, NULL, NULL);
        pawl_format(name->text, sizeof name->text, "%s", stage ? stage->name : "?");
        pawl_stage_destroy(stage);
    }
    return stage_name(language, name->text);
}
