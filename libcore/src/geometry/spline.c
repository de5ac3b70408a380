/* Each segment is a cubic, cut into chords at equal steps of its parameter. A table of the chords'
 * summed lengths turns a distance into a parameter, linearly within a chord. The nearest place is
 * found among the chords' ends, and then by ternary search between the best one's neighbours. */
#include <pawl/core/spline.h>

#include <math.h>
#include <string.h>

enum { CHORDS = PAWL_SPLINE_CHORDS, SEARCH_ROUNDS = 20 };

/* a + bt + ct^2 + dt^3 */
typedef struct Cubic {
    PawlVec3 a, b, c, d;
} Cubic;

static Cubic cubic_through(const PawlVec3 points[4])
{
    PawlVec3 span = glms_vec3_sub(points[2], points[1]);
    PawlVec3 start = glms_vec3_scale(glms_vec3_sub(points[2], points[0]), 0.5f);
    PawlVec3 end = glms_vec3_scale(glms_vec3_sub(points[3], points[1]), 0.5f);
    PawlVec3 d = pawl_vec3_along(glms_vec3_add(start, end), span, -2);
    return (Cubic){
        .a = points[1], .b = start, .c = glms_vec3_sub(glms_vec3_sub(span, start), d), .d = d};
}

static PawlVec3 cubic_at(const Cubic *cubic, float t)
{
    return pawl_vec3_along(cubic->a,
                           pawl_vec3_along(cubic->b, pawl_vec3_along(cubic->c, cubic->d, t), t), t);
}

PawlVec3 pawl_catmull_rom(const PawlVec3 points[4], float fraction)
{
    PAWL_STANDARD_FLOATS;
    Cubic cubic = cubic_through(points);
    return cubic_at(&cubic, fraction);
}

static Cubic segment_of(const PawlSpline *spline, uint32_t segment)
{
    PawlVec3 points[4];
    for (uint32_t i = 0; i < 4; i++) {
        points[i] = spline->points[(segment + spline->count + i - 1) % spline->count];
    }
    return cubic_through(points);
}

/* `chord` may be up to a loop too high. */
static PawlVec3 point_on(const PawlSpline *spline, uint32_t chord, float fraction)
{
    Cubic cubic = segment_of(spline, chord / CHORDS);
    return cubic_at(&cubic, ((float)(chord % CHORDS) + fraction) / CHORDS);
}

static float chord_length(const PawlSpline *spline, uint32_t chord)
{
    chord %= spline->count * CHORDS;
    return spline->distances[chord + 1] - spline->distances[chord];
}

static bool check_points(const PawlVec3 *points, size_t count, PawlError *error)
{
    if (count < 3 || count > PAWL_MAX_SPLINE_POINTS) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "a loop needs from 3 to %d points, but this one has %zu",
                         PAWL_MAX_SPLINE_POINTS, count);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        if (!(fabsf(points[i / 3].raw[i % 3]) <= PAWL_MAX_COORDINATE)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "point %zu is more than %g m from the origin", i / 3,
                             PAWL_MAX_COORDINATE);
        }
    }
    return true;
}

bool pawl_spline_build(PawlSpline *spline, const PawlVec3 *points, size_t count, PawlArena *arena,
                       PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!check_points(points, count, error)) {
        return false;
    }
    PawlVec3 *copy = pawl_arena_alloc(arena, count, sizeof *copy);
    float *distances = pawl_arena_alloc(arena, count * CHORDS + 1, sizeof *distances);
    if (!copy || !distances) {
        return pawl_fail_memory(error);
    }
    *spline = (PawlSpline){.points = memcpy(copy, points, count * sizeof *copy),
                           .count = (uint32_t)count,
                           .distances = distances};
    double sum = 0;
    for (uint32_t chord = 0; chord < count * CHORDS; chord++) {
        sum += glms_vec3_distance(point_on(spline, chord, 0), point_on(spline, chord + 1, 0));
        distances[chord + 1] = (float)sum;
    }
    spline->length = (float)sum;
    return sum > 0.001 ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the points are all in one place");
}

float pawl_spline_wrap(const PawlSpline *spline, float distance)
{
    PAWL_STANDARD_FLOATS;
    float rest = isfinite(distance) ? fmodf(distance, spline->length) : 0;
    rest += rest < 0 ? spline->length : 0;
    return rest < spline->length ? rest : 0;
}

float pawl_spline_between(const PawlSpline *spline, float from, float to)
{
    PAWL_STANDARD_FLOATS;
    float way = isfinite(to - from) ? fmodf(to - from, spline->length) : 0;
    return way - spline->length * roundf(way / spline->length);
}

/* It has a length, since the distance is wrapped. */
static uint32_t chord_at(const PawlSpline *spline, float distance)
{
    uint32_t low = 0, high = spline->count * CHORDS;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(spline->distances[middle] <= distance ? &low : &high) = middle;
    }
    return low;
}

PawlSplineSpot pawl_spline_at(const PawlSpline *spline, float distance)
{
    PAWL_STANDARD_FLOATS;
    distance = pawl_spline_wrap(spline, distance);
    uint32_t chord = chord_at(spline, distance);
    float within = (distance - spline->distances[chord]) / chord_length(spline, chord);
    float t = ((float)(chord % CHORDS) + within) / CHORDS;
    Cubic cubic = segment_of(spline, chord / CHORDS);
    PawlVec3 bend = pawl_vec3_along(glms_vec3_scale(cubic.c, 2), cubic.d, 6 * t);
    PawlVec3 velocity = pawl_vec3_along(cubic.b, pawl_vec3_along(bend, cubic.d, -3 * t), t);
    float speed = pawl_max(glms_vec3_norm(velocity), 1e-6f);
    const float *ends = &spline->distances[chord - chord % CHORDS];
    return (PawlSplineSpot){
        .position = cubic_at(&cubic, t),
        .tangent = pawl_vec3_direction(velocity),
        .curvature = glms_vec3_norm(glms_vec3_cross(velocity, bend)) / (speed * speed * speed),
        .segment = chord / CHORDS,
        .fraction = (distance - ends[0]) / (ends[CHORDS] - ends[0]),
    };
}

static uint32_t nearest_chord_start(const PawlSpline *spline, PawlVec3 point, float from,
                                    float span)
{
    const uint32_t count = spline->count * CHORDS;
    const uint32_t first = chord_at(spline, from);
    uint32_t best = first;
    float least = INFINITY;
    float covered = spline->distances[first] - from;
    for (uint32_t chord = first; chord < first + count; chord++) {
        float gap = glms_vec3_distance2(point_on(spline, chord, 0), point);
        best = gap < least ? chord : best;
        least = pawl_min(gap, least);
        if (covered > span) {
            break;
        }
        covered += chord_length(spline, chord);
    }
    return best < count ? best : best - count;
}

/* `place` runs from 0 to 2, over this chord and the next. */
static float gap_at(const PawlSpline *spline, uint32_t chord, float place, PawlVec3 point)
{
    uint32_t whole = place >= 1;
    return glms_vec3_distance2(point_on(spline, chord + whole, place - (float)whole), point);
}

float pawl_spline_nearest(const PawlSpline *spline, PawlVec3 point, float around, float reach)
{
    PAWL_STANDARD_FLOATS;
    const uint32_t count = spline->count * CHORDS;
    uint32_t best =
        nearest_chord_start(spline, point, pawl_spline_wrap(spline, around - reach), 2 * reach);
    uint32_t before = (best + count - 1) % count;
    float low = 0, high = 2;
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        float third = (high - low) / 3;
        if (gap_at(spline, before, low + third, point) <
            gap_at(spline, before, high - third, point)) {
            high -= third;
        } else {
            low += third;
        }
    }
    float past = (low + high) / 2 - 1;
    return pawl_spline_wrap(spline, spline->distances[best] +
                                        past * chord_length(spline, past < 0 ? before : best));
}
