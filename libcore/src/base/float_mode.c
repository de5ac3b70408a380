#include <pawl/core/float_mode.h>

#include <float.h>

#if defined(__SSE2__)

/* The x87 control word counts too: the C library rounds by it when it reads and prints numbers. */
enum { X87_MODE = 0x0c3f, X87_STANDARD = 0x003f, MXCSR_STANDARD = 0x1f80 };
#define WAS_SAVED (UINT64_C(1) << 63)

static void set_registers(uint16_t x87, uint32_t mxcsr)
{
    /* A flag raised meanwhile would trap as soon as the host's mask is back. */
    __asm__ volatile("fnclex; fldcw %0; ldmxcsr %1" : : "m"(x87), "m"(mxcsr) : "memory");
}

/* Detects the mode by one vector sum: each non-standard setting changes a lane of its result. On
 * some processors, reading MXCSR takes ten times as long. */
static bool sse_is_standard(void)
{
    typedef float Floats __attribute__((vector_size(16)));
    typedef int32_t Bits __attribute__((vector_size(16)));
    Floats sum = {FLT_MIN, 1, 1, 0};
    const Floats addend = {-FLT_TRUE_MIN, FLT_EPSILON / 4, FLT_EPSILON * 3 / 4, 0};
    __asm__ volatile("addps %1, %0" : "+x"(sum) : "x"(addend));
    const Floats expected = {0x1.fffffcp-127f, 1, 1 + FLT_EPSILON, 0};
    return __builtin_ia32_movmskps((Floats)((Bits)sum == (Bits)expected)) == 0xf;
}

PawlFloatMode pawl_float_mode_enter(void)
{
    uint16_t x87 = 0;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    if ((x87 & X87_MODE) == X87_STANDARD && sse_is_standard()) {
        return (PawlFloatMode){0};
    }
    uint32_t mxcsr = 0;
    __asm__ volatile("stmxcsr %0" : "=m"(mxcsr));
    set_registers((uint16_t)((x87 & ~X87_MODE) | X87_STANDARD), MXCSR_STANDARD);
    return (PawlFloatMode){WAS_SAVED | (uint64_t)x87 << 32 | mxcsr};
}

void pawl_float_mode_leave(const PawlFloatMode *previous)
{
    if (previous->registers) {
        set_registers((uint16_t)(previous->registers >> 32), (uint32_t)previous->registers);
    }
}

#elif defined(__aarch64__)

/* In the standard mode FPCR is zero. */
static void set_register(uint64_t fpcr)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(fpcr) : "memory");
}

PawlFloatMode pawl_float_mode_enter(void)
{
    PawlFloatMode mode = {0};
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode.registers));
    if (mode.registers) {
        set_register(0);
    }
    return mode;
}

void pawl_float_mode_leave(const PawlFloatMode *previous)
{
    if (previous->registers) {
        set_register(previous->registers);
    }
}

#else

/* C gives access only to the rounding mode, which is all that most other processors have. */
#include <fenv.h>

PawlFloatMode pawl_float_mode_enter(void)
{
    int rounding = fegetround();
    if (rounding == FE_TONEAREST) {
        return (PawlFloatMode){0};
    }
    fesetround(FE_TONEAREST);
    return (PawlFloatMode){(uint64_t)rounding + 1};
}

void pawl_float_mode_leave(const PawlFloatMode *previous)
{
    if (previous->registers) {
        fesetround((int)(previous->registers - 1));
    }
}

#endif
