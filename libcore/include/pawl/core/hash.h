/* 64-bit hashes (XXH3), the same on every target. Not for secrets. */
#ifndef PAWL_CORE_HASH_H
#define PAWL_CORE_HASH_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

/* Chain calls by passing one result as the next seed. */
uint64_t pawl_hash(const void *bytes, size_t size, uint64_t seed);
uint64_t pawl_hash_string(const char *text, uint64_t seed);

PAWL_END_DECLS

#endif
