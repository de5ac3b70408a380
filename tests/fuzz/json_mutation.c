/* Changes a document's values and shape, where changed bytes would mostly break its syntax. */
#include "targets.h"

#include <jansson.h>
#include <string.h>

typedef struct Pick {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Pick;

static void pick_among(json_t *parent, PawlRandom *random, uint32_t *seen, Pick *pick)
{
    void *at = json_object_iter(parent);
    for (size_t i = 0; at || i < json_array_size(parent); i++) {
        json_t *value = at ? json_object_iter_value(at) : json_array_get(parent, i);
        if (pawl_random_below(random, ++*seen) == 0) {
            *pick = (Pick){parent, value, json_object_iter_key(at), i};
        }
        pick_among(value, random, seen, pick);
        at = json_object_iter_next(parent, at);
    }
}

/* Any value below the root, each as likely as the others. */
static Pick pick_value(json_t *root, PawlRandom *random)
{
    Pick pick = {0};
    pick_among(root, random, &(uint32_t){0}, &pick);
    return pick;
}

static json_t *other_number(double number, PawlRandom *random)
{
    static const double edges[] = {0,    1,     2,    16,         100,        255,  4095,
                                   4096, 65535, 1e6,  0x7FFFFFFF, 0xFFFFFFFF, 1e18, 3e38,
                                   0.5,  0.01,  1e-4, 1e-20,      1e-44};
    double edge = edges[pawl_random_below(random, PAWL_COUNT(edges))];
    const double choices[] = {edge, edge, -edge, number + 1, number - 1, number + 2, number * edge};
    return json_real(choices[pawl_random_below(random, PAWL_COUNT(choices))]);
}

static void put(Pick pick, const char *key, json_t *value)
{
    if (key) {
        json_object_set_new(pick.parent, key, value);
    } else {
        json_array_set_new(pick.parent, pick.index, value);
    }
}

static void change(json_t *root, PawlRandom *random)
{
    Pick pick = pick_value(root, random);
    Pick other = pick_value(root, random);
    uint32_t how = pawl_random_below(random, 8);
    if (!pick.value) {
        return;
    }
    if (how == 0 && pick.key) {
        json_object_del(pick.parent, pick.key);
    } else if (how == 0) {
        json_array_remove(pick.parent, pick.index);
    } else if (how == 1 && !pick.key) {
        json_array_append_new(pick.parent, json_deep_copy(pick.value));
    } else if (how == 1 && other.key) {
        put(pick, other.key, json_deep_copy(other.value));
    } else if (how > 2 && json_is_number(pick.value)) {
        put(pick, pick.key, other_number(json_number_value(pick.value), random));
    } else if (json_is_boolean(pick.value)) {
        put(pick, pick.key, json_boolean(json_is_false(pick.value)));
    } else {
        for (int tries = 0; tries < 20 && json_typeof(other.value) != json_typeof(pick.value);
             tries++) {
            other = pick_value(root, random);
        }
        put(pick, pick.key, json_deep_copy(other.value));
    }
}

bool mutate_json(const char *text, size_t size, PawlRandom *random, PawlBuffer *result)
{
    json_t *root = json_loadb(text, size, 0, NULL);
    if (!root) {
        return false;
    }
    change(root, random);
    char *changed = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(10));
    pawl_buffer_append(result, changed, strlen(changed));
    free(changed);
    json_decref(root);
    return true;
}
