/* A delta is a format byte, an 8-byte hash of its base, the changes as changes.h codes them, and a
 * 4-byte checksum. Format 2, for a block with settings, has one byte of each setting's hash before
 * the changes, so that an error can name the setting that differs. A delta is decoded into a
 * scratch block and checked there, so a bad one changes nothing. */
#include "block.h"
#include "changes.h"
#include "settings.h"

#include <pawl/core/check.h>
#include <pawl/core/delta.h>
#include <pawl/core/hash.h>

enum { PLAIN_FORMAT = 1, FORMAT_WITH_SETTINGS = 2, BASE_SIZE = 8, CHECKSUM_SIZE = 4 };

static uint64_t identity_hash(const PawlState *base)
{
    const uint64_t parts[] = {base->layout_hash, base->content_hash, pawl_state_hash(base)};
    return pawl_hash(parts, sizeof parts, base->settings_hash);
}

static bool check_same_layout(const PawlState *a, const PawlState *b, PawlError *error)
{
    const Setting *other = b->settings;
    for (const Setting *own = a->settings; own && other; own = own->next, other = other->next) {
        if (own->hash != other->hash) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the two blocks differ in their %s",
                             own->field.name);
        }
    }
    return (blocks_match(a, b) && a->settings_hash == b->settings_hash) ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                     "the two blocks differ in their tables or content");
}

bool pawl_delta_encode(const PawlState *base, const PawlState *target, PawlBuffer *delta,
                       PawlError *error)
{
    if (!check_same_layout(base, target, error)) {
        return false;
    }
    size_t start = delta->size;
    pawl_put_fixed(delta, base->settings ? FORMAT_WITH_SETTINGS : PLAIN_FORMAT, 1);
    pawl_put_fixed(delta, identity_hash(base), BASE_SIZE);
    for (const Setting *setting = base->settings; setting; setting = setting->next) {
        pawl_put_fixed(delta, setting->hash, 1);
    }
    pawl_block_encode(base, target, delta);
    if (!delta->failed) {
        pawl_put_fixed(delta, pawl_hash(delta->data + start, delta->size - start, 0),
                       CHECKSUM_SIZE);
    }
    return !delta->failed || pawl_fail_memory(error);
}

static bool fail_damaged(PawlError *error)
{
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the delta is damaged or cut short");
}

static bool check_origin(Reader *in, const PawlState *base, PawlError *error)
{
    unsigned format = (unsigned)pawl_get_fixed(in, 1);
    if (format != PLAIN_FORMAT && format != FORMAT_WITH_SETTINGS) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the delta has format %u, but this version reads up to format %d", format,
                         FORMAT_WITH_SETTINGS);
    }
    uint64_t identity = pawl_get_fixed(in, BASE_SIZE);
    for (const Setting *setting = base->settings; setting && format == FORMAT_WITH_SETTINGS;
         setting = setting->next) {
        if (pawl_get_fixed(in, 1) != (uint8_t)setting->hash) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the delta was made with another setting of %s", setting->field.name);
        }
    }
    return identity == identity_hash(base) ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the delta was made from another base");
}

bool pawl_delta_apply(PawlState *state, const PawlState *base, const void *delta, size_t size,
                      PawlError *error)
{
    if (!check_same_layout(state, base, error)) {
        return false;
    }
    if (size <= 1 + BASE_SIZE + CHECKSUM_SIZE) {
        return fail_damaged(error);
    }
    Reader in = {delta, size - CHECKSUM_SIZE};
    Reader checksum = {in.at + in.left, CHECKSUM_SIZE};
    if (pawl_get_fixed(&checksum, CHECKSUM_SIZE) != (uint32_t)pawl_hash(in.at, in.left, 0)) {
        return fail_damaged(error);
    }
    if (!check_origin(&in, base, error)) {
        return false;
    }
    PawlState *candidate = pawl_state_scratch(state, error);
    if (!candidate) {
        return false;
    }
    pawl_block_decode(base, candidate, &in);
    return reader_is_done(&in) ? pawl_state_load(state, candidate, error) : fail_damaged(error);
}
