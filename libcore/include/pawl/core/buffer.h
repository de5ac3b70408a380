/* Growing bytes or text. Append freely, then test `failed` once. */
#ifndef PAWL_CORE_BUFFER_H
#define PAWL_CORE_BUFFER_H

#include <pawl/core/allocator.h>

PAWL_BEGIN_DECLS

/* Zeroed, it is empty and on the C heap. After any append, data[size] is 0. */
typedef struct PawlBuffer {
    char *data;
    size_t size, capacity;
    bool failed; /* memory ran out; later appends do nothing */
    const PawlAllocator *allocator;
} PawlBuffer;

void pawl_buffer_append(PawlBuffer *buffer, const void *bytes, size_t size);
void pawl_buffer_print(PawlBuffer *buffer, const char *format, ...) PAWL_PRINTF(2, 3);
/* Appends `text` so that it stays text in HTML or XML, in an element or a quoted attribute. */
void pawl_buffer_append_markup_text(PawlBuffer *buffer, const char *text);
/* Leaves an empty buffer that can be used again. */
void pawl_buffer_free(PawlBuffer *buffer);

PAWL_END_DECLS

#endif
