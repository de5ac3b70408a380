#include <pawl/core/hash.h>

#include <string.h>
#include <xxhash.h>

uint64_t pawl_hash(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t pawl_hash_string(const char *text, uint64_t seed)
{
    return pawl_hash(text, strlen(text), seed);
}
