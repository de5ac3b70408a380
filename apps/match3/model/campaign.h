/* The game's own stages: their files and names. */
#ifndef CAMPAIGN_H
#define CAMPAIGN_H

#include "game_key.h"
#include "language.h"

#include <pawl/core/path.h>

/* Set `assets`, and zero the rest. */
typedef struct Campaign {
    const char *assets;
    PawlPhrase names[STAGE_COUNT + 1]; /* as in their files; empty until read */
} Campaign;

PawlPath campaign_stage_path(const Campaign *campaign, int number);
const char *campaign_stage_name(Campaign *campaign, const PawlLanguage *language, int number);

#endif
