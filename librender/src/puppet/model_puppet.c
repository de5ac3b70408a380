/* A model as a puppet. A game asks for "walk" or "die", and the model has "Walking_A" or
 * "Robot_Death" and does not say which of them loop. A table of the usual names bridges the two. */
#include "geometry/vector.h"
#include "puppet_internal.h"

#include <pawl/core/path.h>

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
    return pawl_path_has_extension(path, ".gltf") || pawl_path_has_extension(path, ".glb") ||
           pawl_path_has_extension(path, ".obj");
}

/* A word starts after what is no letter, or at a capital. */
static bool has_word_starting(const char *name, const char *start)
{
    const unsigned char *text = (const unsigned char *)name;
    for (size_t at = 0; name[at]; at++) {
        bool first =
            at == 0 || !isalpha(text[at - 1]) || (islower(text[at - 1]) && isupper(text[at]));
        if (first && strncasecmp(name + at, start, strlen(start)) == 0) {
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
        if (has_word_starting(name, word) && strlen(name) < shortest) {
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

/* The middle of what lies between two shares of the model's height. */
static PawlVec3 middle_of_slice(const PawlTriangles *shape, PawlBounds whole, float low, float high)
{
    PawlBounds slice = bounds_empty();
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        float share = (shape->positions[i].y - whole.min.y) / bounds_size(whole).y;
        slice = share >= low && share <= high ? bounds_with(slice, shape->positions[i]) : slice;
    }
    return pawl_bounds_centre(slice);
}

/* glTF faces +z, but some characters face along x. Such a one is symmetric in z, and its toes stick
 * out along x from under its ankles. */
static PawlVec3 find_front(PawlModelData *data, PawlBounds bounds)
{
    PawlVec3 size = bounds_size(bounds);
    PawlTriangles shape;
    if (data->clip_count > 0 && fabsf(pawl_bounds_centre(bounds).z) < 0.005f * size.z &&
        pawl_model_data_triangles(data, &shape, NULL)) {
        PawlVec3 toes = vsub(middle_of_slice(&shape, bounds, 0, 0.05f),
                             middle_of_slice(&shape, bounds, 0.05f, 0.15f));
        if (fabsf(toes.x) > 0.01f * size.y && fabsf(toes.x) > 4 * fabsf(toes.z)) {
            return pawl_vec3(toes.x < 0 ? -1 : 1, 0, 0);
        }
    }
    return pawl_vec3(0, 0, 1);
}

void pawl_puppet_read_model(PawlPuppet *puppet, PawlScene *scene, const char *path,
                            PawlIssues *issues)
{
    PawlError error;
    PawlModelData *data = pawl_model_read(path, NULL, issues);
    puppet->model = data ? pawl_model_create(scene, data, &error) : NULL;
    if (puppet->model) {
        find_roles(puppet);
        PawlVec3 front = find_front(data, pawl_model_bounds(puppet->model));
        puppet->fit = pawl_transform_inverse(pawl_transform_facing(vall(0), front));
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
