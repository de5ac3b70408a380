/* What the parts of the stage reader share. */
#ifndef PAWL_MATCH3_STAGE_READ_H
#define PAWL_MATCH3_STAGE_READ_H

#include "stage.h"

enum { FAULTY = INT32_MIN };

typedef struct Reader {
    PawlStage *stage;
    PawlArena *arena;
    const PawlJson *root;
    bool describes_blocker, has_blocker;
} Reader;

/* FAULTY if the number is missing or wrong, which has then been reported. */
static inline int32_t required_int(const PawlJson *place, const char *key, int32_t low,
                                   int32_t high)
{
    pawl_json_require(place, key);
    return (int32_t)pawl_json_int(place, key, low, high, FAULTY);
}

static inline const char *required_string(Reader *reader, const PawlJson *place, const char *key)
{
    pawl_json_require(place, key);
    return pawl_arena_copy_string(reader->arena, pawl_json_string(place, key, ""));
}

/* These need the grid, the tiles and the tile map, and each needs those before it. */
void pawl_stage_read_elements(Reader *reader);
/* The elements, and the other keys that version 2 adds. */
void pawl_stage_read_features(Reader *reader);
void pawl_stage_read_objectives(Reader *reader);
/* For a stage that has been prepared. */
void pawl_stage_check_portal_loops(const Stage *stage, const PawlJson *root);

/* The element that the string under `key` names. NULL if there is none, which is reported. */
const PawlStageElement *pawl_stage_read_element_name(const PawlStage *stage, const PawlJson *place,
                                                     const char *key);

#endif
