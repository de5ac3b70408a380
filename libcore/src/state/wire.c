#include "wire.h"

#include <string.h>

void pawl_put_fixed(PawlBuffer *out, uint64_t value, unsigned size)
{
    uint8_t bytes[sizeof value];
    pack_fixed(bytes, value, size);
    pawl_buffer_append(out, bytes, size);
}

void pawl_put_varint(PawlBuffer *out, uint64_t value)
{
    uint8_t bytes[LONGEST_VARINT];
    pawl_buffer_append(out, bytes, (size_t)(pack_varint(bytes, value) - bytes));
}

void pawl_put_blob(PawlBuffer *out, const void *bytes, size_t size)
{
    pawl_put_varint(out, size);
    pawl_buffer_append(out, bytes, size);
    pawl_put_fixed(out, 0, 1);
}

void pawl_put_text(PawlBuffer *out, const char *text)
{
    pawl_put_blob(out, text, text ? strlen(text) : 0);
}

uint64_t pawl_get_fixed(Reader *in, unsigned size)
{
    reader_require(in, size <= in->left);
    uint64_t value = 0;
    for (unsigned i = 0; i < size && !in->failed; i++) {
        value |= (uint64_t)*in->at++ << 8 * i;
        in->left--;
    }
    return value;
}

uint64_t pawl_get_varint(Reader *in, uint64_t most)
{
    uint64_t value = 0;
    uint64_t byte = 0x80;
    for (unsigned shift = 0; shift < 64 && (byte & 0x80); shift += 7) {
        byte = pawl_get_fixed(in, 1);
        value |= (byte & 0x7F) << shift;
    }
    reader_require(in, !(byte & 0x80) && value <= most);
    return in->failed ? 0 : value;
}

Reader pawl_get_blob(Reader *in)
{
    size_t size = (size_t)pawl_get_varint(in, in->left);
    reader_require(in, size < in->left && in->at[size] == 0);
    if (in->failed) {
        return (Reader){(const uint8_t *)"", 0, true};
    }
    Reader blob = {in->at, size, false};
    in->at += size + 1;
    in->left -= size + 1;
    return blob;
}

const char *pawl_get_text(Reader *in)
{
    return (const char *)pawl_get_blob(in).at;
}
