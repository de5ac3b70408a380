/* What every Pawl header needs. */
#ifndef PAWL_CORE_BASE_H
#define PAWL_CORE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PAWL_BEGIN_DECLS extern "C" {
#define PAWL_END_DECLS }
#else
#define PAWL_BEGIN_DECLS
#define PAWL_END_DECLS
#endif

#define PAWL_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#define PAWL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
