#include "kept_input.h"

#include <math.h>

static const PawlField input_fields[] = {
    PAWL_FIELD(PawlInput, move, PAWL_VEC2), /* no range: a step takes any, so a replay must too */
    PAWL_FIELD(PawlInput, look, PAWL_VEC2),    PAWL_FIELD(PawlInput, held, PAWL_U32),
    PAWL_FIELD(PawlInput, pressed, PAWL_U32),  PAWL_FIELD(PawlInput, released, PAWL_U32),
    PAWL_FIELD(PawlInput, slot, PAWL_U32),     PAWL_FIELD(PawlInput, slack, PAWL_U8),
    PAWL_FIELD(PawlInput, occupant, PAWL_U32),
};

const PawlRowType pawl_input_type = PAWL_ROW_TYPE(PawlInput, input_fields);

const PawlRowType pawl_kept_input_type = {.name = "PawlInput",
                                          .size = sizeof(KeptInput),
                                          .fields = input_fields,
                                          .field_count = PAWL_COUNT(input_fields) - 1,
                                          .version = 1};

static float finite_part(float value)
{
    return isfinite(value) ? pawl_clamp(value, -1e6f, 1e6f) : 0;
}

PawlInput pawl_input_limited(PawlInput input)
{
    PAWL_STANDARD_FLOATS;
    input.look = pawl_vec2(finite_part(input.look.x), finite_part(input.look.y));
    input.move = pawl_vec2(finite_part(input.move.x), finite_part(input.move.y));
    float length = glms_vec2_norm(input.move);
    if (length > 1) {
        input.move = glms_vec2_divs(input.move, length);
    }
    return input;
}
