/* Naming clips and nodes, and making poses of clips. */
#include <pawl/core/rig.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

int32_t pawl_model_data_clip(const PawlModelData *model, const char *name)
{
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const char *bar = strrchr(model->clips[i].name, '|');
        if (strcasecmp(bar ? bar + 1 : model->clips[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    bool numbered = name[0] == '#' && name[1] && !name[1 + strspn(name + 1, "0123456789")];
    unsigned long index = numbered ? strtoul(name + 1, NULL, 10) : model->clip_count;
    return index < model->clip_count ? (int32_t)index : -1;
}

int32_t pawl_model_data_node(const PawlModelData *model, const char *name)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

float pawl_clip_wrap(const PawlModelClip *clip, double seconds)
{
    PAWL_STANDARD_FLOATS;
    return clip->seconds > 0 ? (float)(seconds - floor(seconds / clip->seconds) * clip->seconds)
                             : 0;
}

void pawl_model_pose_add(PawlModelPose *pose, int32_t clip, float seconds, float weight)
{
    PAWL_STANDARD_FLOATS;
    if (clip < 0 || !(weight > 0)) {
        return;
    }
    struct PawlClipMoment added = {
        .clip = (uint32_t)clip, .seconds = seconds, .weight = pawl_min(weight, 1e9f)};
    if (pose->count < PAWL_MAX_POSE_CLIPS) {
        pose->moments[pose->count++] = added;
        return;
    }
    struct PawlClipMoment *lightest = &added;
    for (int i = 0; i < PAWL_MAX_POSE_CLIPS; i++) {
        lightest = pose->moments[i].weight < lightest->weight ? &pose->moments[i] : lightest;
    }
    *lightest = added;
}

static void add_scaled(PawlModelPose *sum, const PawlModelPose *pose, float share)
{
    for (uint32_t i = 0; pose && i < pose->count && i < PAWL_MAX_POSE_CLIPS; i++) {
        const struct PawlClipMoment *moment = &pose->moments[i];
        pawl_model_pose_add(sum, (int32_t)moment->clip, moment->seconds, moment->weight * share);
    }
}

PawlModelPose pawl_model_cross_fade(const PawlModelPose *from, const PawlModelPose *to, float share)
{
    PAWL_STANDARD_FLOATS;
    PawlModelPose sum = {0};
    share = pawl_clamp(share, 0, 1);
    add_scaled(&sum, from, 1 - share);
    add_scaled(&sum, to, share);
    return sum;
}
