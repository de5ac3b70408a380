/* Sampling clips, by the formulas of glTF 2.0's appendix C, and blending them. Each sample moves a
 * running mean towards itself by its share of the weight so far. */
#include "placement.h"
#include "rig.h"

#include <string.h>

/* Where a time falls among a channel's keys. */
typedef struct Span {
    uint32_t before, after; /* the same, at either end */
    float share, seconds;
} Span;

static Span find_span(const PawlModelChannel *channel, float seconds)
{
    const float *times = channel->times;
    uint32_t last = channel->key_count - 1;
    if (!(seconds >= times[0]) || seconds >= times[last]) {
        last = seconds >= times[last] ? last : 0;
        return (Span){.before = last, .after = last};
    }
    uint32_t key = 0;
    for (uint32_t left = last; left > 1; left -= left / 2) {
        key += times[key + left / 2] <= seconds ? left / 2 : 0;
    }
    float length = times[key + 1] - times[key];
    return (Span){key, key + 1, (seconds - times[key]) / length, length};
}

static inline void mix(float *out, const float *from, const float *to, float share, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        out[i] = pawl_lerp(from[i], to[i], share);
    }
}

/* sin(share * angle) / sin(angle), as a series in cos(angle) - 1, after Eberly's "A Fast and
 * Accurate Algorithm for Computing SLERP". Within NEAR_COSINE it is good to three millionths. */
#define NEAR_COSINE 0.9f
static inline float near_arc_weight(float share, float below_one)
{
    float square = share * share;
    float third = 1 + (square - 9) * (below_one * (1.0f / 21));
    float second = 1 + (square - 4) * (below_one * (1.0f / 10)) * third;
    return share * (1 + (square - 1) * (below_one * (1.0f / 3)) * second);
}

/* The weights of an arc's two ends that give a point on it. A long arc is halved: its middle is
 * the sum of its ends, made a unit. */
static PawlVec2 long_arc_weights(float share, float cosine)
{
    PawlVec2 from = pawl_vec2(1, 0);
    PawlVec2 to = pawl_vec2(0, 1);
    while (cosine < NEAR_COSINE) {
        cosine = sqrtf(0.5f + 0.5f * cosine);
        *(share < 0.5f ? &to : &from) = glms_vec2_scale(glms_vec2_add(from, to), 0.5f / cosine);
        share = share < 0.5f ? 2 * share : 2 * share - 1;
    }
    return glms_vec2_add(glms_vec2_scale(from, near_arc_weight(1 - share, cosine - 1)),
                         glms_vec2_scale(to, near_arc_weight(share, cosine - 1)));
}

/* The short way round, at a steady rate. */
static inline void slerp(float *out, const float *from, const float *to, float share)
{
    float dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float cosine = pawl_min(fabsf(dot), 1);
    PawlVec2 weights = cosine < NEAR_COSINE ? long_arc_weights(share, cosine)
                                            : pawl_vec2(near_arc_weight(1 - share, cosine - 1),
                                                        near_arc_weight(share, cosine - 1));
    float first = weights.x;
    float second = dot < 0 ? -weights.y : weights.y;
    out[0] = first * from[0] + second * to[0];
    out[1] = first * from[1] + second * to[1];
    out[2] = first * from[2] + second * to[2];
    out[3] = first * from[3] + second * to[3];
}

static void sample_cubic(float *out, const PawlModelChannel *channel, Span span, size_t width)
{
    const float *from = channel->values + (3 * (size_t)span.before + 1) * width;
    const float *to = channel->values + (3 * (size_t)span.after + 1) * width;
    const float *slopes_out = from + width;
    const float *slopes_in = to - width;
    float t = span.share;
    float u = 1 - t;
    float square = 0;
    for (size_t i = 0; i < width; i++) {
        out[i] = pawl_lerp(from[i], to[i], t * t * (3 - 2 * t)) +
                 span.seconds * t * u * (u * slopes_out[i] - t * slopes_in[i]);
        square += out[i] * out[i];
    }
    for (size_t i = 0; channel->property == PAWL_MODEL_ROTATION && square > 0 && i < width; i++) {
        out[i] /= sqrtf(square);
    }
}

static inline void interpolate(float *out, const float *from, const float *to, float share,
                               PawlModelProperty property, size_t width)
{
    if (property == PAWL_MODEL_ROTATION) {
        slerp(out, from, to, share);
    } else if (property == PAWL_MODEL_MORPH_WEIGHTS) {
        mix(out, from, to, share, width);
    } else {
        out[0] = pawl_lerp(from[0], to[0], share);
        out[1] = pawl_lerp(from[1], to[1], share);
        out[2] = pawl_lerp(from[2], to[2], share);
    }
}

static void blend_channel(Rig *rig, const PawlModelChannel *channel, Span span, float weight)
{
    NodeBlend *blend = &rig->blends[channel->node];
    PawlModelProperty property = channel->property;
    float *mean = NULL;
    size_t width = property == PAWL_MODEL_ROTATION ? 4 : 3;
    if (property == PAWL_MODEL_MORPH_WEIGHTS) {
        mean = rig->posed.morph_weights[channel->node];
        width = rig->posed.model->nodes[channel->node].mesh->target_count;
    } else {
        mean = blend->parts[property];
    }
    float *sample = blend->weights[property] > 0 ? rig->sample : mean;
    if (channel->interpolation == PAWL_INTERPOLATION_CUBIC) {
        sample_cubic(sample, channel, span, width);
    } else {
        uint32_t after =
            channel->interpolation == PAWL_INTERPOLATION_STEP ? span.before : span.after;
        interpolate(sample, channel->values + span.before * width, channel->values + after * width,
                    after == span.before ? 0 : span.share, property, width);
    }
    blend->weights[property] += weight;
    if (sample != mean) {
        interpolate(mean, mean, sample, weight / blend->weights[property], property, width);
    }
}

static void blend_clip(Rig *rig, const PawlModelClip *clip, float seconds, float weight)
{
    const float *times = NULL; /* channels mostly share them */
    Span span = {0};
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const PawlModelChannel *channel = &clip->channels[i];
        if (channel->times != times) {
            times = channel->times;
            span = find_span(channel, seconds);
        }
        blend_channel(rig, channel, span, weight);
    }
}

/* Gives the rest pose whatever weight the clips left. Returns the result, which may be `rest`. */
static inline const float *with_rest(float *mean, const float *rest, float weight,
                                     PawlModelProperty property, size_t width)
{
    if (weight == 0) {
        return rest;
    }
    if (weight < 1 - 1e-6f) {
        interpolate(mean, mean, rest, 1 - weight, property, width);
    }
    return mean;
}

static PawlTransform own_transform(NodeBlend *blend, const PawlModelNode *node)
{
    const float *weights = blend->weights;
    if (weights[0] + weights[1] + weights[2] == 0) {
        return node->transform;
    }
    return compose(
        with_rest(blend->parts[0], node->translation, weights[0], PAWL_MODEL_TRANSLATION, 3),
        with_rest(blend->parts[1], node->rotation, weights[1], PAWL_MODEL_ROTATION, 4),
        with_rest(blend->parts[2], node->scale, weights[2], PAWL_MODEL_SCALE, 3));
}

void pawl_rig_place_nodes(Rig *rig, const PawlModelPose *pose)
{
    const PawlModelData *model = rig->posed.model;
    for (uint32_t i = 0; pose && i < pose->count && i < PAWL_MAX_POSE_CLIPS; i++) {
        const struct PawlClipMoment *moment = &pose->moments[i];
        if (moment->clip < model->clip_count && moment->weight > 0) {
            blend_clip(rig, &model->clips[moment->clip], moment->seconds, moment->weight);
        }
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        const PawlModelNode *node = &model->nodes[i];
        NodeBlend *blend = &rig->blends[i];
        PawlTransform own = own_transform(blend, node);
        rig->posed.nodes[i] =
            node->parent < 0 ? own : pawl_transform_combine(rig->posed.nodes[node->parent], own);
        float *morphs = rig->posed.morph_weights[i];
        if (morphs) {
            size_t count = node->mesh->target_count;
            memmove(morphs,
                    with_rest(morphs, node->morph_weights, blend->weights[PAWL_MODEL_MORPH_WEIGHTS],
                              PAWL_MODEL_MORPH_WEIGHTS, count),
                    count * sizeof *morphs);
        }
        memset(blend->weights, 0, sizeof blend->weights);
    }
}
