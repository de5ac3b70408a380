/* A model as a puppet. A game asks for "walk" or "die", and the model has "Walking_A" or
 * "Robot_Death" and does not say which of them loop. A table of the usual names bridges the two. */
#include "geometry/vector.h"
#include "puppet_internal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define FADE_SECONDS 0.1f

typedef enum Playback {
    HELD,   /* it takes over from what was played before it, and keeps its last pose */
    LOOPED, /* it shares the pose by its weight */
    BRIEF   /* it takes over, and gives the pose back at its end */
} Playback;

enum { IDLE, WALK, RUN };
enum { MOST_OF_A_SIDE = 64 };

static const struct {
    Playback playback;
    const char *words[6]; /* its name, and then others that it goes by, the likeliest first */
} roles[ROLE_COUNT] = {
    [IDLE] = {LOOPED, {"idle", "stand", "survey", "breath", "wait"}},
    [WALK] = {LOOPED, {"walk", "move", "run"}},
    [RUN] = {LOOPED, {"run", "sprint", "jog", "gallop", "walk"}},
    {HELD, {"jump", "leap", "fall"}},
    {HELD, {"die", "death", "dead", "dying"}},
    {BRIEF, {"attack", "punch", "slash", "bite", "shoot"}},
    {BRIEF, {"flinch", "hit", "hurt", "damage"}},
    {BRIEF, {"alert", "taunt", "roar"}},
};

bool pawl_path_is_model(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".gltf") == 0 ||
                         strcasecmp(extension, ".glb") == 0 || strcasecmp(extension, ".obj") == 0);
}

/* Words are parted by what is no letter, and before a capital. */
static bool is_word_edge(const char *name, size_t at)
{
    const unsigned char *text = (const unsigned char *)name;
    return at == 0 || !isalpha(text[at - 1]) || !isalpha(text[at]) ||
           (islower(text[at - 1]) && isupper(text[at]));
}

/* Unless `whole`, the word may go on: "walk" is in "Walking". */
static bool has_word(const char *name, const char *word, bool whole)
{
    size_t length = strlen(word);
    for (size_t at = 0; name[at]; at++) {
        if (is_word_edge(name, at) && strncasecmp(name + at, word, length) == 0 &&
            (!whole || is_word_edge(name, at + length))) {
            return true;
        }
    }
    return false;
}

/* The shortest name has the fewest qualifiers: "Idle", and not "Sit_Chair_Idle". */
static int32_t clip_with_word(const PawlModelData *data, const char *word)
{
    int32_t best = -1;
    size_t shortest = SIZE_MAX;
    for (uint32_t i = 0; i < data->clip_count; i++) {
        const char *bar = strrchr(data->clips[i].name, '|');
        const char *name = bar ? bar + 1 : data->clips[i].name;
        if (has_word(name, word, false) && strlen(name) < shortest) {
            best = (int32_t)i;
            shortest = strlen(name);
        }
    }
    return best;
}

static void find_roles(PawlPuppet *puppet)
{
    const PawlModelData *data = pawl_model_data(puppet->model);
    int32_t *clips = puppet->role_clips;
    bool any = false;
    for (int role = 0; role < ROLE_COUNT; role++) {
        clips[role] = -1;
        for (const char *const *word = roles[role].words; *word && clips[role] < 0; word++) {
            clips[role] = clip_with_word(data, *word);
        }
        any |= clips[role] >= 0;
    }
    if (!any && data->clip_count == 1) {
        clips[WALK] = clips[RUN] = 0;
    }
}

/* The middle of the nodes that are named for one side. Not finite if there are none. */
static PawlVec3 middle_of_side(const PawlPuppet *puppet, const char *side, const char *initial)
{
    const PawlModelData *data = pawl_model_data(puppet->model);
    PawlVec3 sum = vall(0);
    int count = 0;
    for (uint32_t i = 0; i < data->node_count && count < MOST_OF_A_SIDE; i++) {
        const char *name = data->nodes[i].name;
        if (has_word(name, side, true) || has_word(name, initial, true)) {
            sum = vadd(sum, pawl_model_joint(puppet->model, puppet->fit, NULL, name).origin);
            count++;
        }
    }
    return count ? glms_vec3_divs(sum, (float)count) : vall(NAN);
}

/* glTF faces +z, but some characters face along x, which their left and right joints give away. */
static void face_ahead(PawlPuppet *puppet)
{
    PawlVec3 left = vsub(middle_of_side(puppet, "left", "l"), middle_of_side(puppet, "right", "r"));
    bool sideways = fabsf(left.z) > 2 * fabsf(left.x);
    float sign = left.z < 0 ? -1 : 1;
    puppet->fit.x = sideways ? pawl_vec3(0, 0, sign) : pawl_vec3(-1, 0, 0);
    puppet->fit.z = vcross(puppet->fit.x, puppet->fit.y);
}

void pawl_puppet_read_model(PawlPuppet *puppet, PawlScene *scene, const char *path,
                            PawlIssues *issues)
{
    PawlError error;
    PawlModelData *data = pawl_model_read(path, NULL, issues);
    puppet->model = data ? pawl_model_create(scene, data, &error) : NULL;
    if (puppet->model) {
        find_roles(puppet);
        face_ahead(puppet);
    } else if (data) {
        pawl_issues_add_error(issues, &error);
    }
}

/* -1 if it is no usual name. */
static int role_named(const char *name)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (strcmp(roles[role].words[0], name) == 0) {
            return role;
        }
    }
    return -1;
}

static int32_t find_clip(const PawlPuppet *puppet, const char *name)
{
    int role = role_named(name);
    return role < 0 ? pawl_model_data_clip(pawl_model_data(puppet->model), name)
                    : puppet->role_clips[role];
}

float pawl_puppet_model_seconds(const PawlPuppet *puppet, const char *clip)
{
    int32_t index = find_clip(puppet, clip);
    return index < 0 ? 0 : pawl_model_data(puppet->model)->clips[index].seconds;
}

bool pawl_puppet_play_model(const PawlPuppet *puppet, PawlModelPose *pose, const char *clip,
                            float seconds, float weight)
{
    int role = role_named(clip);
    int32_t index = find_clip(puppet, clip);
    if (index < 0 && role == IDLE) {
        /* The start of a walk stands better than the pose in which a model was built. */
        index = puppet->role_clips[WALK];
        seconds = 0;
    }
    if (index < 0) {
        return false;
    }
    const PawlModelClip *found = &pawl_model_data(puppet->model)->clips[index];
    Playback playback = role < 0 ? HELD : roles[role].playback;
    if (playback == LOOPED) {
        pawl_model_pose_add(pose, index, pawl_clip_wrap(found, seconds), weight);
        return true;
    }
    float from_end = playback == BRIEF ? pawl_min(seconds, found->seconds - seconds) : seconds;
    PawlModelPose alone = {0};
    pawl_model_pose_add(&alone, index, seconds, 1);
    *pose = pawl_model_cross_fade(pose, &alone, weight * saturate(from_end / FADE_SECONDS));
    return true;
}
