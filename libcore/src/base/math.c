/* Series in doubles, rounded once to float: only operations that IEEE 754 defines exactly. */
#include <pawl/core/math.h>

#include <math.h>

static const double pi = 3.14159265358979323846;

static double finite_or_zero(float value)
{
    return isfinite(value) ? (double)value : 0.0;
}

/* Takes whole quarter turns out of the angle, leaving at most an eighth of a turn. */
static double reduce(float radians, unsigned *quarters)
{
    /* pi/2 in two parts; the first has 33 bits, so its product with a count below 2^20 is exact. */
    const double head = 1.57079632673412561417;
    const double tail = 6.07710050650619224932e-11;
    double angle = finite_or_zero(radians);
    if (fabs(angle) > 1.5e6) {
        angle = fmod(angle, 2 * pi);
    }
    int count = (int)(angle * (2 / pi) + (angle < 0 ? -0.5 : 0.5));
    *quarters = (unsigned)count;
    return (angle - count * head) - count * tail;
}

static double sine_after_quarters(double x, unsigned quarters)
{
    double s = x * x;
    double value = 0;
    if (quarters & 1) {
        value =
            1 + s * (-1.0 / 2 +
                     s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * (-1.0 / 3628800)))));
    } else {
        value = x * (1 + s * (-1.0 / 6 +
                              s * (1.0 / 120 + s * (-1.0 / 5040 +
                                                    s * (1.0 / 362880 + s * (-1.0 / 39916800))))));
    }
    return quarters & 2 ? -value : value;
}

float pawl_sin(float radians)
{
    PAWL_STANDARD_FLOATS;
    unsigned quarters = 0;
    double rest = reduce(radians, &quarters);
    return (float)sine_after_quarters(rest, quarters);
}

float pawl_cos(float radians)
{
    PAWL_STANDARD_FLOATS;
    unsigned quarters = 0;
    double rest = reduce(radians, &quarters);
    return (float)sine_after_quarters(rest, quarters + 1);
}

float pawl_tan(float radians)
{
    PAWL_STANDARD_FLOATS;
    unsigned quarters = 0;
    double rest = reduce(radians, &quarters);
    return (float)(sine_after_quarters(rest, quarters) / sine_after_quarters(rest, quarters + 1));
}

/* atan(small / large), for 0 <= small <= large. */
static double first_octant_angle(double small, double large)
{
    static const double terms[] = {-1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11,
                                   1.0 / 9,   -1.0 / 7, 1.0 / 5,   -1.0 / 3, 1};
    bool past_half = small > 0.41421356237 * large;
    double x = past_half ? (small - large) / (small + large) : small / large;
    double sum = 0;
    for (size_t i = 0; i < PAWL_COUNT(terms); i++) {
        sum = sum * (x * x) + terms[i];
    }
    return (past_half ? pi / 4 : 0) + x * sum;
}

static float angle_of(double y, double x)
{
    double up = fabs(y);
    double along = fabs(x);
    if (up == 0 && along == 0) {
        return 0;
    }
    double angle =
        up <= along ? first_octant_angle(up, along) : pi / 2 - first_octant_angle(along, up);
    angle = x < 0 ? pi - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

float pawl_atan2(float y, float x)
{
    PAWL_STANDARD_FLOATS;
    return angle_of(finite_or_zero(y), finite_or_zero(x));
}

float pawl_asin(float sine)
{
    PAWL_STANDARD_FLOATS;
    double s = pawl_clamp(sine, -1, 1);
    return angle_of(s, sqrt(1 - s * s));
}

float pawl_acos(float cosine)
{
    PAWL_STANDARD_FLOATS;
    double c = pawl_clamp(cosine, -1, 1);
    return angle_of(sqrt(1 - c * c), c);
}

float pawl_exp(float power)
{
    PAWL_STANDARD_FLOATS;
    const double ln2 = 0.69314718055994530942;
    double x = pawl_clamp(power, -87, 88);
    double doublings = floor(x / ln2 + 0.5);
    double rest = x - doublings * ln2;
    double sum = 1;
    for (int n = 9; n > 0; n--) {
        sum = 1 + sum * rest / n;
    }
    return (float)ldexp(sum, (int)doublings);
}

float pawl_wrap_angle(float radians)
{
    PAWL_STANDARD_FLOATS;
    if (fabsf(radians) <= PAWL_PI) {
        return radians;
    }
    double angle = fmod(finite_or_zero(radians), 2 * pi);
    if (fabs(angle) > pi) {
        angle -= angle < 0 ? -2 * pi : 2 * pi;
    }
    return (float)angle;
}
