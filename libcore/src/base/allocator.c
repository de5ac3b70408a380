#include <pawl/core/allocator.h>

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* ASan sees an overrun only at the end of a chunk, so there each piece gets its own. */
#ifdef __SANITIZE_ADDRESS__
enum { ARENA_CHUNK_SIZE = 1 };
#else
enum { ARENA_CHUNK_SIZE = 16384 };
#endif

struct PawlArenaChunk {
    struct PawlArenaChunk *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

/* Leaves room for headers and rounding, so that callers' sums cannot overflow. */
static bool total_size(size_t count, size_t size, size_t *total)
{
    return !__builtin_mul_overflow(count, size, total) && *total < SIZE_MAX / 4;
}

void *pawl_alloc(const PawlAllocator *allocator, size_t count, size_t size)
{
    size_t total = 0;
    if (!total_size(count, size, &total)) {
        return NULL;
    }
    total = total ? total : 1;
    if (!allocator) {
        return calloc(1, total);
    }
    void *memory = allocator->allocate(allocator->user, total);
    return memory ? memset(memory, 0, total) : NULL;
}

void pawl_free(const PawlAllocator *allocator, void *memory)
{
    if (!allocator) {
        free(memory);
    } else if (memory) {
        allocator->release(allocator->user, memory);
    }
}

char *pawl_copy_string(const PawlAllocator *allocator, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = pawl_alloc(allocator, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool pawl_reserve(const PawlAllocator *allocator, void *array, size_t *capacity, size_t wanted,
                  size_t size)
{
    if (wanted <= *capacity) {
        return true;
    }
    size_t roomy = *capacity * 2 + 8;
    size_t grown = wanted > roomy ? wanted : roomy;
    void *fresh = pawl_alloc(allocator, grown, size);
    if (!fresh) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, array, sizeof old);
    if (old) {
        memcpy(fresh, old, *capacity * size);
    }
    pawl_free(allocator, old);
    memcpy(array, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}

void *pawl_arena_alloc(PawlArena *arena, size_t count, size_t size)
{
    size_t total = 0;
    if (!total_size(count, size, &total)) {
        arena->failed = true;
        return NULL;
    }
    total = (total + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct PawlArenaChunk *chunk = arena->chunks;
    if (!chunk || chunk->size - chunk->used < total) {
        size_t room = total > ARENA_CHUNK_SIZE ? total : ARENA_CHUNK_SIZE;
        chunk = pawl_alloc(arena->allocator, 1, sizeof *chunk + room);
        if (!chunk) {
            arena->failed = true;
            return NULL;
        }
        chunk->next = arena->chunks;
        chunk->size = room;
        arena->chunks = chunk;
    }
    chunk->used += total;
    return chunk->bytes + chunk->used - total;
}

char *pawl_arena_copy_string(PawlArena *arena, const char *text)
{
    if (!text) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    char *copy = pawl_arena_alloc(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void pawl_arena_free(PawlArena *arena)
{
    /* Copied first: the arena may itself live in one of its chunks. */
    PawlArena doomed = *arena;
    *arena = (PawlArena){.allocator = doomed.allocator};
    while (doomed.chunks) {
        struct PawlArenaChunk *next = doomed.chunks->next;
        pawl_free(doomed.allocator, doomed.chunks);
        doomed.chunks = next;
    }
}
