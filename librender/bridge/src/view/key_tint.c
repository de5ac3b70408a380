#include <pawl/bridge/level_view.h>
#include <pawl/core/hash.h>

#include <strings.h>

PawlVec3 pawl_key_tint(const char *name)
{
    static const struct {
        const char *name;
        uint32_t color;
    } known[] = {
        {"red", 0xFF3830},    {"green", 0x40E050},  {"blue", 0x3C82FF},   {"yellow", 0xFFE030},
        {"orange", 0xFF8820}, {"purple", 0xB058FF}, {"violet", 0xB058FF}, {"pink", 0xFF78C0},
        {"cyan", 0x38E0F0},   {"white", 0xFFFFFF},  {"black", 0x585868},  {"gold", 0xFFC830},
        {"brass", 0xF0B848},  {"bronze", 0xD08840}, {"copper", 0xF08858}, {"silver", 0xDCE4F0},
        {"iron", 0x98B4D8},   {"steel", 0xA8C0D0},  {"jade", 0x48D098},   {"bone", 0xF0E4C0}};
    for (size_t i = 0; i < PAWL_COUNT(known); i++) {
        if (strcasecmp(name, known[i].name) == 0) {
            return pawl_linear_rgb(known[i].color);
        }
    }
    float hue = (float)(pawl_hash_string(name, 0) % 360) * PAWL_PI / 180;
    PawlVec3 color;
    for (int channel = 0; channel < 3; channel++) {
        color.raw[channel] = pawl_clamp(0.4f + 0.7f * cosf(hue + 2.094f * channel), 0.04f, 1);
    }
    return color;
}
