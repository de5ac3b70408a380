/* Numbers and strings as bytes, lowest byte first. */
#ifndef PAWL_STATE_WIRE_H
#define PAWL_STATE_WIRE_H

#include <pawl/core/buffer.h>

enum { LONGEST_VARINT = 10 };

/* These two return the end of what they wrote. */
static inline uint8_t *pack_fixed(uint8_t *at, uint64_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++) {
        *at++ = (uint8_t)(value >> 8 * i);
    }
    return at;
}

/* Seven bits a byte; the top bit says that more follow. */
static inline uint8_t *pack_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7) {
        *at++ = (uint8_t)(value | 0x80);
    }
    *at = (uint8_t)value;
    return at + 1;
}

void pawl_put_fixed(PawlBuffer *out, uint64_t value, unsigned size);
void pawl_put_varint(PawlBuffer *out, uint64_t value);
/* The size, the bytes and a zero, so that text can be read in place. */
void pawl_put_blob(PawlBuffer *out, const void *bytes, size_t size);
/* NULL is written as "". */
void pawl_put_text(PawlBuffer *out, const char *text);

/* Read freely, then test `failed` once: after a fault everything reads as zero or empty. */
typedef struct Reader {
    const uint8_t *at;
    size_t left;
    bool failed;
} Reader;

static inline void reader_require(Reader *in, bool condition)
{
    if (!condition) {
        in->failed = true;
        in->left = 0;
    }
}

static inline bool reader_is_done(const Reader *in)
{
    return !in->failed && in->left == 0;
}

uint64_t pawl_get_fixed(Reader *in, unsigned size);
/* A value above `most` is a fault. */
uint64_t pawl_get_varint(Reader *in, uint64_t most);
Reader pawl_get_blob(Reader *in);
const char *pawl_get_text(Reader *in);

#endif
