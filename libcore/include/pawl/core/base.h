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

#if defined(__MINGW32__) && !defined(__clang__) /* where "printf" means Microsoft's */
#define PAWL_PRINTF(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#else
#define PAWL_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#endif
#define PAWL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
