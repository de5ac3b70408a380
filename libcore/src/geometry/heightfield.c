#include <pawl/core/heightfield.h>

bool pawl_heightfield_check(const PawlHeightfield *field, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!field->samples || field->columns < 2 || field->rows < 2 ||
        field->columns > PAWL_MAX_HEIGHTFIELD_SIDE || field->rows > PAWL_MAX_HEIGHTFIELD_SIDE) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it has %u x %u samples; each side must have from 2 to %d",
                         field->samples ? field->columns : 0, field->samples ? field->rows : 0,
                         PAWL_MAX_HEIGHTFIELD_SIDE);
    }
    for (int axis = 0; axis < 3; axis++) {
        float low = field->bounds.min.raw[axis];
        float high = field->bounds.max.raw[axis];
        if (!(low >= -PAWL_MAX_COORDINATE && high <= PAWL_MAX_COORDINATE && high - low >= 1e-3f)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "along %c it must span at least 1 mm, within %g m of the origin",
                             'x' + axis, PAWL_MAX_COORDINATE);
        }
    }
    PawlVec3 pitch = pawl_heightfield_pitch(field);
    return pawl_min(pitch.x, pitch.z) >= 0.999f * PAWL_MIN_HEIGHTFIELD_CELL ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "its %u x %u samples are %.3g m apart; the least is %g m", field->columns,
                     field->rows, pawl_min(pitch.x, pitch.z), PAWL_MIN_HEIGHTFIELD_CELL);
}

PawlVec3 pawl_heightfield_point(const PawlHeightfield *field, uint32_t column, uint32_t row)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 place =
        pawl_vec3((float)column, field->samples[row * field->columns + column], (float)row);
    return glms_vec3_add(field->bounds.min, glms_vec3_mul(place, pawl_heightfield_pitch(field)));
}

void pawl_heightfield_triangle(const PawlHeightfield *field, uint32_t index, PawlVec3 corners[3])
{
    uint32_t column = index / 2 % (field->columns - 1);
    uint32_t row = index / 2 / (field->columns - 1);
    corners[0] = pawl_heightfield_point(field, column, row + 1);
    corners[1] = pawl_heightfield_point(field, column + 1, row + index % 2);
    corners[2] = pawl_heightfield_point(field, column + index % 2, row);
}

PawlHeightfieldSpot pawl_heightfield_spot(const PawlHeightfield *field, float x, float z)
{
    PAWL_STANDARD_FLOATS;
    const PawlBounds *bounds = &field->bounds;
    PawlVec3 pitch = pawl_heightfield_pitch(field);
    float across = pawl_clamp((x - bounds->min.x) / pitch.x, 0, (float)(field->columns - 1));
    float down = pawl_clamp((z - bounds->min.z) / pitch.z, 0, (float)(field->rows - 1));
    uint32_t column = (uint32_t)pawl_min(across, (float)(field->columns - 2));
    uint32_t row = (uint32_t)pawl_min(down, (float)(field->rows - 2));
    across -= (float)column;
    down -= (float)row;

    const uint16_t *first = field->samples + row * field->columns + column;
    const uint16_t *second = first + field->columns;
    bool is_second = across + down > 1;
    float rise_x = (float)(is_second ? second[1] - second[0] : first[1] - first[0]);
    float rise_z = (float)(is_second ? second[1] - first[1] : second[0] - first[0]);
    float sample = (float)first[1] + rise_x * (across - 1) + rise_z * down;
    return (PawlHeightfieldSpot){
        .height = bounds->min.y + sample * pitch.y,
        .normal = pawl_vec3_direction(
            pawl_vec3(-rise_x * pitch.y / pitch.x, 1, -rise_z * pitch.y / pitch.z)),
        .is_inside =
            x >= bounds->min.x && x <= bounds->max.x && z >= bounds->min.z && z <= bounds->max.z,
    };
}
