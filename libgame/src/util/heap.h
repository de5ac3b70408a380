/* A binary heap of (key, item) pairs in an array that the caller has made large enough. */
#ifndef PAWL_UTIL_HEAP_H
#define PAWL_UTIL_HEAP_H

#include <pawl/core/base.h>

/* `count` is the size before the call. */
static inline void heap_push(uint64_t *heap, size_t count, uint32_t key, uint32_t item)
{
    uint64_t entry = (uint64_t)key << 32 | item;
    size_t slot = count;
    for (; slot > 0 && heap[(slot - 1) / 2] > entry; slot = (slot - 1) / 2) {
        heap[slot] = heap[(slot - 1) / 2];
    }
    heap[slot] = entry;
}

/* The item with the least key; of equal keys, the least item. `count` is the size after the
 * call. */
static inline uint32_t heap_pop(uint64_t *heap, size_t count)
{
    uint32_t item = (uint32_t)heap[0];
    uint64_t last = heap[count];
    size_t slot = 0;
    for (size_t child = 1; child < count; child = 2 * slot + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last) {
            break;
        }
        heap[slot] = heap[child];
        slot = child;
    }
    heap[slot] = last;
    return item;
}

#endif
