/* The colours that mean something, and so are the same in every theme. */
#ifndef PAWL_BRIDGE_COLORS_H
#define PAWL_BRIDGE_COLORS_H

enum {
    COLOR_GOOD = 0x58E070,
    COLOR_NOTICE = 0x78B0F8,
    COLOR_HINT = 0xF0E8D0,
    COLOR_REMARK = 0xB8B4A8,
    COLOR_WARNING = 0xFF9030,
    COLOR_ERROR = 0xF04030,
    COLOR_SHADOW = 0x0C0808,
};

#endif
