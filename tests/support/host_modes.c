#include "host_modes.h"

#include <pawl/core/hash.h>

#include <float.h>
#include <stdlib.h>

#if defined(__SSE2__)

/* The registers are set directly, since mingw-w64's <fenv.h> leaves out MXCSR. */
#include <pmmintrin.h>

enum { X87_STANDARD = 0x037f, X87_MASKS = 0x3f, X87_DOWN = 1 << 10, X87_UP = 2 << 10 };
enum { X87_TRAPS = 0x0d, MXCSR_TRAPS = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW };

void set_host_mode(HostMode mode)
{
    /* The bits that differ from the standard mode's. */
    static const struct {
        unsigned x87, mxcsr;
    } changes[HOST_MODE_COUNT] = {
        [HOST_FLUSHES_TO_ZERO] = {.mxcsr = _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON},
        [HOST_ROUNDS_UP] = {.x87 = X87_UP, .mxcsr = _MM_ROUND_UP},
        [HOST_ROUNDS_DOWN] = {.x87 = X87_DOWN, .mxcsr = _MM_ROUND_DOWN},
        [HOST_TRUNCATES] = {.x87 = X87_UP | X87_DOWN, .mxcsr = _MM_ROUND_TOWARD_ZERO},
        [HOST_FLUSHES_RESULTS_ONLY] = {.mxcsr = _MM_FLUSH_ZERO_ON},
        [HOST_FLUSHES_OPERANDS_ONLY] = {.mxcsr = _MM_DENORMALS_ZERO_ON},
        [HOST_TRUNCATES_IN_SSE_ONLY] = {.mxcsr = _MM_ROUND_TOWARD_ZERO},
        [HOST_TRAPS] = {.x87 = X87_TRAPS, .mxcsr = MXCSR_TRAPS},
    };
    uint16_t control = X87_STANDARD ^ changes[mode].x87;
    __asm__ volatile("fnclex; fldcw %0" : : "m"(control));
    _mm_setcsr(_MM_MASK_MASK ^ changes[mode].mxcsr);
}

static unsigned masked_exceptions(void)
{
    uint16_t control = 0;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    return (control & X87_MASKS) | (_mm_getcsr() & _MM_MASK_MASK);
}

#else

#include <fenv.h>

void set_host_mode(HostMode mode)
{
#ifdef __wasm__
    (void)mode;
#else
    fesetenv(FE_DFL_ENV);
    if (mode == HOST_FLUSHES_TO_ZERO) {
        __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
    } else if (mode != HOST_STANDARD) {
        fesetround(mode == HOST_ROUNDS_UP     ? FE_UPWARD
                   : mode == HOST_ROUNDS_DOWN ? FE_DOWNWARD
                                              : FE_TOWARDZERO);
    }
#endif
}

static unsigned masked_exceptions(void)
{
    return 0;
}

#endif

uint64_t mode_fingerprint(void)
{
    static const volatile double least = DBL_MIN;
    static const volatile double tiny = DBL_TRUE_MIN;
    static const volatile double one = 1;
    const double results[] = {least / 3, tiny * 0x1p60,       one / 3,
                              one / 10,  strtod("0.1", NULL), masked_exceptions()};
    return pawl_hash(results, sizeof results, 0);
}
