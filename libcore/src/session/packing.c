#include "packing.h"

#include <math.h>
#include <string.h>

static void put_bits(BitWriter *out, uint32_t value, unsigned count)
{
    out->held |= (uint64_t)value << out->held_count;
    out->held_count += count;
    memcpy(out->at, &out->held, sizeof out->held);
    out->at += out->held_count / 8;
    out->held >>= out->held_count / 8 * 8;
    out->held_count %= 8;
}

/* The usual sizes are spelled out, so that they need no call. */
static bool differ(const uint8_t *a, const uint8_t *b, uint32_t size)
{
    switch (size) {
    case 1:
        return *a != *b;
    case 4:
        return memcmp(a, b, 4) != 0;
    case 8:
        return memcmp(a, b, 8) != 0;
    default:
        return memcmp(a, b, size) != 0;
    }
}

static bool put_flag(BitWriter *out, bool flag)
{
    put_bits(out, flag, 1);
    return flag;
}

uint8_t *pawl_bits_finish(BitWriter *out)
{
    put_bits(out, 0, (8 - out->held_count) % 8);
    return out->at;
}

static uint32_t get_bits(BitReader *in, unsigned count)
{
    for (; in->held_count < count; in->held_count += 8) {
        in->held |= pawl_get_fixed(in->in, 1) << in->held_count;
    }
    uint32_t value = (uint32_t)(in->held & ((UINT64_C(1) << count) - 1));
    in->held >>= count;
    in->held_count -= count;
    return value;
}

static PackedField describe(const PawlField *field, uint32_t offset)
{
    PackedField packed = {
        .offset = (uint16_t)offset, .size = (uint16_t)field->size, .scalar = pawl_scalar_of(field)};
    double low = field->type == PAWL_BOOL ? 0 : ceil(field->low);
    double high = field->type == PAWL_BOOL ? 1 : floor(field->high);
    if (is_real(packed.scalar.type) || is_handle(field) || low >= high || low < INT32_MIN ||
        high > INT32_MAX) {
        return packed;
    }
    unsigned bits = 32 - (unsigned)__builtin_clz((uint32_t)(high - low));
    if (bits <= 8 * packed.scalar.size) {
        packed.range_bits = bits;
        packed.low = (uint64_t)(int64_t)low;
    }
    return packed;
}

static void add_fields(Packing *packing, const PawlRowType *type, uint32_t start)
{
    for (const PawlField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->type == PAWL_STRUCT) {
            for (uint32_t at = 0; at < field->size; at += field->nested->size) {
                add_fields(packing, field->nested, start + field->offset + at);
            }
        } else if (field->type != PAWL_PADDING && field->size) {
            packing->fields[packing->field_count++] = describe(field, start + field->offset);
        }
    }
}

void pawl_packing_init(Packing *packing, const PawlRowType *type)
{
    packing->row_size = type->size;
    packing->field_count = 0;
    add_fields(packing, type, 0);
}

static inline void put_bytes(BitWriter *out, const uint8_t *before, const uint8_t *bytes,
                             uint32_t size)
{
    bool any = false;
    for (uint32_t i = 0; i < size; i++) {
        any |= bytes[i] != 0;
    }
    put_flag(out, any);
    for (uint32_t i = 0; i < size && any; i++) {
        uint32_t differs = bytes[i] != before[i];
        put_bits(out, differs * (bytes[i] * 2U + 1), 1 + 8 * differs);
    }
}

static void get_bytes(BitReader *in, uint8_t *bytes, uint32_t size)
{
    bool any = get_bits(in, 1);
    for (uint32_t i = 0; i < size; i++) {
        if (!any || get_bits(in, 1)) {
            bytes[i] = any ? (uint8_t)get_bits(in, 8) : 0;
        }
    }
}

static void put_field(BitWriter *out, const PackedField *field, const uint8_t *before,
                      const uint8_t *bytes)
{
    uint32_t size = field->scalar.size;
    for (uint32_t at = 0; at < field->size; at += size) {
        if (field->size > size && !put_flag(out, differ(before + at, bytes + at, size))) {
            continue;
        }
        if (field->range_bits) {
            put_bits(out, (uint32_t)(pawl_scalar_bits(field->scalar, bytes + at) - field->low),
                     field->range_bits);
        } else {
            put_bytes(out, before + at, bytes + at, size);
        }
    }
}

static void get_field(BitReader *in, const PackedField *field, uint8_t *bytes)
{
    uint32_t size = field->scalar.size;
    for (uint32_t at = 0; at < field->size; at += size) {
        if (field->size > size && !get_bits(in, 1)) {
            continue;
        }
        if (field->range_bits) {
            pack_fixed(bytes + at, field->low + get_bits(in, field->range_bits), size);
        } else {
            get_bytes(in, bytes + at, size);
        }
    }
}

void pawl_pack_row(const Packing *packing, BitWriter *out, const void *before, const void *row)
{
    BitWriter bits = *out; /* a local, which the bytes written cannot alias */
    bool differs = put_flag(&bits, memcmp(before, row, packing->row_size) != 0);
    for (uint32_t i = 0; i < packing->field_count && differs; i++) {
        const PackedField *field = &packing->fields[i];
        const uint8_t *old = (const uint8_t *)before + field->offset;
        const uint8_t *bytes = (const uint8_t *)row + field->offset;
        if (put_flag(&bits, differ(old, bytes, field->size))) {
            put_field(&bits, field, old, bytes);
        }
    }
    *out = bits;
}

void pawl_unpack_row(const Packing *packing, BitReader *in, void *row)
{
    bool differs = get_bits(in, 1);
    for (uint32_t i = 0; i < packing->field_count && differs; i++) {
        if (get_bits(in, 1)) {
            get_field(in, &packing->fields[i], (uint8_t *)row + packing->fields[i].offset);
        }
    }
}

void pawl_pack_number(BitWriter *out, uint32_t before, uint32_t number)
{
    if (put_flag(out, number != before)) {
        put_bytes(out, (const uint8_t *)&before, (const uint8_t *)&number, sizeof number);
    }
}

void pawl_unpack_number(BitReader *in, uint32_t *number)
{
    if (get_bits(in, 1)) {
        get_bytes(in, (uint8_t *)number, sizeof *number);
    }
}
