/* Reading a puppet's clips. */
#include "puppet_internal.h"

#include <string.h>

static const char *const channel_names[] = {"x", "y", "z", "pitch", "yaw", "roll", "grow", NULL};

/* One number, which holds throughout, or several. */
static void read_keys(Track *track, const Clip *clip, const PawlJson *keys)
{
    size_t count = pawl_json_count(keys);
    if (count > MOST_KEYS) {
        pawl_json_report(keys, NULL, PAWL_ERROR, "the limit is %d keys", MOST_KEYS);
    } else if (count > 1 && clip->time_count && count != clip->time_count) {
        pawl_json_report(keys, NULL, PAWL_ERROR, "there are %zu keys for %zu times", count,
                         clip->time_count);
    } else if (count > 0) {
        track->key_count = pawl_json_floats(keys, NULL, track->keys, 1, MOST_KEYS);
    } else {
        track->keys[track->key_count++] = pawl_json_float(keys, NULL, 0);
    }
    bool angle = track->channel == PITCH || track->channel == YAW || track->channel == ROLL;
    for (size_t i = 0; angle && i < track->key_count; i++) {
        track->keys[i] *= RADIANS_PER_DEGREE;
    }
}

static void read_movement(const PawlPuppet *puppet, Clip *clip, const PawlJson *part,
                          bool alternate)
{
    int joint = pawl_puppet_find_joint(puppet, part->key);
    if (joint == NO_JOINT) {
        pawl_json_report(part, NULL, PAWL_ERROR, "no part has this name");
        return;
    }
    pawl_json_warn_of_unknown_keys(part, channel_names);
    bool both_sides = puppet->joints[joint].paired && !strchr(part->key, '.');
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        PawlJson keys = pawl_json_member(part, channel_names[channel]);
        if (!keys.value) {
            continue;
        }
        Track track = {.joint = joint, .channel = channel};
        read_keys(&track, clip, &keys);
        clip->tracks[clip->track_count++] = track;
        if (both_sides) {
            track.joint++;
            track.lead = alternate ? 0.5f : 0;
            clip->tracks[clip->track_count++] = track;
        }
    }
}

static void read_times(Clip *clip, const PawlJson *place)
{
    clip->time_count = pawl_json_floats(place, "times", clip->times, 2, MOST_KEYS);
    bool valid = clip->times[0] == 0;
    for (size_t i = 1; i < clip->time_count; i++) {
        clip->times[i] /= clip->seconds;
        valid &= clip->times[i] > clip->times[i - 1] &&
                 (clip->loop ? clip->times[i] < 1 : clip->times[i] <= 1);
    }
    if (!valid) {
        pawl_json_report(place, "times", PAWL_ERROR, "they must rise from 0, within the %g seconds",
                         clip->seconds);
    }
}

/* A kit's clip serves many puppets, and may name parts that this one lacks. */
static void read_clip(PawlPuppet *puppet, Clip *clip, const PawlJson *place, bool from_kit)
{
    pawl_json_warn_of_unknown_keys(place,
                                   PAWL_NAMES("seconds", "loop", "alternate", "times", "parts"));
    clip->name = pawl_arena_copy_string(&puppet->arena, place->key);
    clip->seconds = pawl_json_float(place, "seconds", 1);
    clip->loop = pawl_json_bool(place, "loop", false);
    if (clip->seconds <= 0) {
        pawl_json_report(place, "seconds", PAWL_ERROR, "it must be positive");
    }
    read_times(clip, place);
    bool alternate = pawl_json_bool(place, "alternate", false);
    if (alternate && !clip->loop) {
        pawl_json_report(place, "alternate", PAWL_WARNING,
                         "alternate has no effect unless the clip loops");
    }
    PawlJson parts = pawl_json_object(place, "parts");
    size_t most_tracks = 0;
    for (PawlJson part = {0}; pawl_json_next_member(&parts, &part);) {
        most_tracks += 2 * pawl_json_count(&part);
    }
    clip->tracks = pawl_arena_alloc(&puppet->arena, most_tracks, sizeof(Track));
    for (PawlJson member = {0}; clip->tracks && pawl_json_next_member(&parts, &member);) {
        PawlJson part = pawl_json_object(&member, NULL);
        if (!from_kit || pawl_puppet_find_joint(puppet, member.key) != NO_JOINT) {
            read_movement(puppet, clip, &part, alternate && clip->loop);
        }
    }
}

void pawl_puppet_read_clips(PawlPuppet *puppet, const Sources *sources)
{
    size_t most = 0;
    for (size_t i = 0; i < sources->count; i++) {
        most += pawl_json_count(&sources->items[i].sections[CLIPS]);
    }
    puppet->clips = pawl_arena_alloc(&puppet->arena, most, sizeof(Clip));
    for (size_t i = 0; puppet->clips && i < sources->count; i++) {
        const PawlJson *clips = &sources->items[i].sections[CLIPS];
        for (PawlJson member = {0}; pawl_json_next_member(clips, &member);) {
            PawlJson place = pawl_json_object(&member, NULL);
            if (i == 0 || pawl_sources_find(sources, CLIPS, member.key).parent == clips) {
                read_clip(puppet, &puppet->clips[puppet->clip_count++], &place, i > 0);
            }
        }
    }
}
