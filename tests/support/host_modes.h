/* Floating-point modes that a program which links Pawl may be in. */
#ifndef TEST_HOST_MODES_H
#define TEST_HOST_MODES_H

#include <stdint.h>

typedef enum HostMode {
    HOST_STANDARD,
#ifndef __wasm__          /* which has one mode */
    HOST_FLUSHES_TO_ZERO, /* as after linking with -ffast-math */
    HOST_ROUNDS_UP,
    HOST_ROUNDS_DOWN,
    HOST_TRUNCATES,
#endif
#ifdef __SSE2__
    HOST_FLUSHES_RESULTS_ONLY,
    HOST_FLUSHES_OPERANDS_ONLY,
    HOST_TRUNCATES_IN_SSE_ONLY,
    HOST_TRAPS, /* on an invalid operation, division by zero or overflow */
#endif
    HOST_MODE_COUNT
} HostMode;

void set_host_mode(HostMode mode);
/* A number that differs between any other mode and the standard one. */
uint64_t mode_fingerprint(void);

#endif
