/* Where memory comes from. Wherever an allocator is asked for, NULL means the C heap.
 * An allocator must outlive everything created with it. */
#ifndef PAWL_CORE_ALLOCATOR_H
#define PAWL_CORE_ALLOCATOR_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

typedef struct PawlAllocator {
    void *(*allocate)(void *user, size_t size); /* aligned as by malloc; NULL on failure */
    void (*release)(void *user, void *memory);  /* never given NULL */
    void *user;
} PawlAllocator;

/* Zeroed room for `count` items. NULL only on failure or overflow, never for a count of 0. */
void *pawl_alloc(const PawlAllocator *allocator, size_t count, size_t size);
void pawl_free(const PawlAllocator *allocator, void *memory);
char *pawl_copy_string(const PawlAllocator *allocator, const char *text);

/* Grows the array whose pointer is at `array` to hold `wanted` items, the new ones zeroed.
 * On failure returns false and changes nothing. PAWL_ARRAY, in array.h, is built on this. */
bool pawl_reserve(const PawlAllocator *allocator, void *array, size_t *capacity, size_t wanted,
                  size_t size);

/* Many allocations that are freed together. Zeroed, it is empty and on the C heap. */
typedef struct PawlArena {
    const PawlAllocator *allocator;
    struct PawlArenaChunk *chunks;
    bool failed; /* some allocation has returned NULL */
} PawlArena;

void *pawl_arena_alloc(PawlArena *arena, size_t count, size_t size);
/* NULL gives NULL. */
char *pawl_arena_copy_string(PawlArena *arena, const char *text);
void pawl_arena_free(PawlArena *arena);

PAWL_END_DECLS

#endif
