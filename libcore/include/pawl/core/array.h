/* A growable array of any type. Zeroed, it is empty; setting `count` to 0 empties it and keeps its
 * memory. Every call on one array takes the same allocator. Growing moves the items.
 *
 *     PAWL_ARRAY(PawlVec3) path = {0};
 *     if (!pawl_array_push(NULL, &path, (PawlVec3){.x = 1})) { ...out of memory... }
 *     for (size_t i = 0; i < path.count; i++) { ...path.items[i]... }
 *     pawl_array_free(NULL, &path);
 *
 * These are macros that evaluate their arguments more than once, except the item pushed. */
#ifndef PAWL_CORE_ARRAY_H
#define PAWL_CORE_ARRAY_H

#include <pawl/core/allocator.h>

#include <stdlib.h>

PAWL_BEGIN_DECLS

/* Each use is a type of its own: give it a typedef to pass arrays to functions. */
#define PAWL_ARRAY(Item)                                                                           \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. False, with nothing changed, if memory runs out. */
#define pawl_array_reserve(allocator, array, extra)                                                \
    ((size_t)(extra) <= (array)->capacity - (array)->count ||                                      \
     ((size_t)(extra) <= SIZE_MAX - (array)->count &&                                              \
      pawl_reserve(allocator, &(array)->items, &(array)->capacity,                                 \
                   (array)->count + (size_t)(extra), sizeof(__typeof__(*(array)->items)))))

/* Appends an item. False, with nothing changed and the item not evaluated, if memory runs out. */
#define pawl_array_push(allocator, array, ...)                                                     \
    (pawl_array_reserve(allocator, array, 1) &&                                                    \
     ((array)->items[(array)->count] = __VA_ARGS__, (array)->count++, true))

/* As qsort: the order of items that compare equal differs between C libraries. */
#define pawl_array_sort(array, compare)                                                            \
    ((array)->count                                                                                \
         ? qsort((array)->items, (array)->count, sizeof(__typeof__(*(array)->items)), compare)     \
         : (void)0)

/* Leaves an empty array that can be used again. */
#define pawl_array_free(allocator, array)                                                          \
    (pawl_free(allocator, (array)->items), (array)->items = NULL,                                  \
     (void)((array)->count = (array)->capacity = 0))

PAWL_END_DECLS

#endif
