/* A copy of the window's picture. A software renderer copies a pixel many times faster than it
 * draws one. */
#ifndef PAWL_RENDER_BACKDROP_H
#define PAWL_RENDER_BACKDROP_H

#include <pawl/render/window.h>

/* Zeroed, it holds nothing. */
typedef struct PawlBackdrop {
    uint32_t framebuffer, storage;
    PawlSize size;
    uint64_t key;
} PawlBackdrop;

/* Both leave the window's framebuffer bound. */
void pawl_backdrop_keep(PawlBackdrop *backdrop, PawlSize size, uint64_t key);
/* False unless it was kept with this size and key. */
bool pawl_backdrop_restore(const PawlBackdrop *backdrop, PawlSize size, uint64_t key);
void pawl_backdrop_destroy(PawlBackdrop *backdrop);

#endif
