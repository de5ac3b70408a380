/* Lets the host learn of every picture that the program reads, by whatever route. */
#ifndef PAWL_RENDER_IMAGE_OBSERVER_H
#define PAWL_RENDER_IMAGE_OBSERVER_H

typedef struct PawlImageObserver {
    void (*loading)(void *user, const char *path); /* on the thread that calls pawl_image_load */
    void *user;
} PawlImageObserver;

/* There is one for the process. A zeroed one removes it. */
void pawl_image_observe(PawlImageObserver wanted);

#endif
