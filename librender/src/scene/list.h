/* Growing arrays that are emptied and refilled every frame. */
#ifndef PAWL_SCENE_LIST_H
#define PAWL_SCENE_LIST_H

#include <pawl/core/allocator.h>

#include <stdlib.h>

#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count, capacity;                                                                    \
    }

/* Whether there is now room for `extra` more. */
#define list_reserve(allocator, list, extra)                                                       \
    ((list)->count + (extra) <= (list)->capacity ||                                                \
     pawl_reserve(allocator, &(list)->items, &(list)->capacity, (list)->count + (extra),           \
                  sizeof(__typeof__(*(list)->items))))

/* Whether the item could be added. */
#define list_add(allocator, list, ...)                                                             \
    (list_reserve(allocator, list, 1) && ((list)->items[(list)->count++] = __VA_ARGS__, true))

#define list_sort(list, compare)                                                                   \
    ((list)->count ? qsort((list)->items, (list)->count, sizeof *(list)->items, compare) : (void)0)

/* For comparison functions: returns from one unless the two are equal. */
#define ORDER_BY(a, b)                                                                             \
    if ((a) != (b)) {                                                                              \
        return (a) < (b) ? -1 : 1;                                                                 \
    }

#endif
