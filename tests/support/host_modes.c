#include "host_modes.h"

#include <pawl/core/hash.h>

#include <fenv.h>
#include <float.h>
#include <stdlib.h>

#ifdef __SSE2__
#include <pmmintrin.h>

/* A set bit in either register masks an exception. FE_INVALID and the others are x87's bits. */
enum { X87_MASKS = 0x3f, MXCSR_MASK_SHIFT = 7 };

static uint16_t x87_control(void)
{
    uint16_t control = 0;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    return control;
}

static void trap(unsigned exceptions)
{
    uint16_t control = x87_control() & ~exceptions;
    __asm__ volatile("fldcw %0" : : "m"(control));
    _mm_setcsr(_mm_getcsr() & ~(exceptions << MXCSR_MASK_SHIFT));
}

static unsigned trapped(void)
{
    return (~x87_control() & X87_MASKS) | (~_mm_getcsr() & _MM_MASK_MASK);
}
#else
static unsigned trapped(void)
{
    return 0;
}
#endif

#ifdef __wasm__

void set_host_mode(HostMode mode)
{
    (void)mode;
}

#else

static void flush_to_zero(void)
{
#ifdef __SSE2__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#endif
}

void set_host_mode(HostMode mode)
{
    fesetenv(FE_DFL_ENV);
    switch (mode) {
    case HOST_FLUSHES_TO_ZERO:
        flush_to_zero();
        break;
    case HOST_ROUNDS_UP:
        fesetround(FE_UPWARD);
        break;
    case HOST_ROUNDS_DOWN:
        fesetround(FE_DOWNWARD);
        break;
    case HOST_TRUNCATES:
        fesetround(FE_TOWARDZERO);
        break;
#ifdef __SSE2__
    case HOST_FLUSHES_RESULTS_ONLY:
        _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON);
        break;
    case HOST_FLUSHES_OPERANDS_ONLY:
        _mm_setcsr(_mm_getcsr() | _MM_DENORMALS_ZERO_ON);
        break;
    case HOST_TRUNCATES_IN_SSE_ONLY:
        _mm_setcsr(_mm_getcsr() | _MM_ROUND_TOWARD_ZERO);
        break;
    case HOST_TRAPS:
        trap(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        break;
#endif
    default:
        break;
    }
}

#endif

uint64_t mode_fingerprint(void)
{
    static const volatile double least = DBL_MIN;
    static const volatile double tiny = DBL_TRUE_MIN;
    static const volatile double one = 1;
    const double results[] = {least / 3, tiny * 0x1p60,       one / 3,
                              one / 10,  strtod("0.1", NULL), trapped()};
    return pawl_hash(results, sizeof results, 0);
}
