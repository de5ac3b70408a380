/* A glTF file's animations. */
#include "gltf.h"

static void read_times(Gltf *gltf, const PawlJson *sampler, PawlModelChannel *channel)
{
    pawl_json_require(sampler, "input");
    GltfNumbers times = pawl_gltf_floats(gltf, sampler, "input", 1, 1);
    if (!pawl_gltf_spend(gltf, sampler, times.count)) {
        return;
    }
    for (uint32_t i = 1; i < times.count; i++) {
        if (times.floats[i] < times.floats[i - 1]) {
            pawl_json_report(sampler, "input", PAWL_ERROR, "key %u is earlier than the one before",
                             i);
            return;
        }
    }
    channel->times = times.floats;
    channel->key_count = times.count;
}

static void read_values(Gltf *gltf, const PawlJson *sampler, PawlModelChannel *channel)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    channel->interpolation =
        (PawlInterpolation)pawl_json_choice(sampler, "interpolation", interpolations, 0);
    bool morphs = channel->property == PAWL_MODEL_MORPH_WEIGHTS;
    uint32_t width = morphs ? 1 : channel->property == PAWL_MODEL_ROTATION ? 4 : 3;
    uint64_t each = channel->interpolation == PAWL_INTERPOLATION_CUBIC ? 3 : 1;
    each *= morphs ? gltf->model->nodes[channel->node].mesh->target_count : 1;
    pawl_json_require(sampler, "output");
    GltfNumbers values = pawl_gltf_floats(gltf, sampler, "output", width, width);
    if (values.floats && values.count != each * channel->key_count) {
        pawl_json_report(sampler, "output", PAWL_ERROR, "it has %u values, for %u keys of %u each",
                         values.count, channel->key_count, (unsigned)each);
    }
    channel->values = values.floats;
}

/* False if it drives nothing that is drawn. */
static bool read_target(const Gltf *gltf, const PawlJson *place, PawlModelChannel *channel)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    pawl_json_require(place, "target");
    PawlJson target = pawl_json_object(place, "target");
    int32_t node = pawl_gltf_index(gltf, &target, "node", "nodes");
    if (node == GLTF_NONE) {
        return false; /* an extension's, which has had its warning */
    }
    pawl_json_require(&target, "path");
    channel->node = gltf->node_numbers[node];
    channel->property = (PawlModelProperty)pawl_json_choice(&target, "path", paths, 0);
    const PawlModelMesh *mesh = gltf->model->nodes[channel->node].mesh;
    return channel->property != PAWL_MODEL_MORPH_WEIGHTS || (mesh && mesh->target_count > 0);
}

static void read_clip(Gltf *gltf, const PawlJson *place, PawlModelClip *clip)
{
    PawlJson list = pawl_json_array(place, "channels");
    PawlJson samplers = pawl_json_array(place, "samplers");
    PawlModelChannel *channels =
        pawl_arena_alloc(&gltf->model->arena, pawl_json_count(&list), sizeof *channels);
    clip->name = pawl_gltf_name(gltf, place);
    clip->channels = channels;
    for (size_t i = 0; i < pawl_json_count(&list) && gltf_is_sound(gltf); i++) {
        PawlJson item = pawl_json_object_item(&list, i);
        pawl_json_require(&item, "sampler");
        int64_t index =
            pawl_json_int(&item, "sampler", 0, (int64_t)pawl_json_count(&samplers) - 1, 0);
        if (!gltf_is_sound(gltf)) {
            return;
        }
        PawlJson sampler = pawl_json_object_item(&samplers, (size_t)index);
        PawlModelChannel channel = {0};
        read_times(gltf, &sampler, &channel);
        if (channel.times) {
            clip->seconds = pawl_max(clip->seconds, channel.times[channel.key_count - 1]);
        }
        if (channel.times && read_target(gltf, &item, &channel)) {
            read_values(gltf, &sampler, &channel);
            channels[clip->channel_count++] = channel;
        }
    }
}

void pawl_gltf_read_clips(Gltf *gltf)
{
    PawlJson list = pawl_json_array(&gltf->root, "animations");
    PawlModelData *model = gltf->model;
    model->clip_count = (uint32_t)pawl_json_count(&list);
    PawlModelClip *clips = pawl_arena_alloc(&model->arena, model->clip_count, sizeof *clips);
    model->clips = clips;
    for (size_t i = 0; i < model->clip_count && gltf_is_sound(gltf); i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        read_clip(gltf, &place, &clips[i]);
    }
}
