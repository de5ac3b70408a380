/* Writes small models, and their images, into the scratch folder. */
#ifndef TEST_SAMPLE_WRITER_H
#define TEST_SAMPLE_WRITER_H

#include "support.h"

/* The members of a material's JSON that name each texture. Every sample has them all. */
#define RED_IMAGE "'index': 0"     /* in a file with a space in its name */
#define DISC_IMAGE "'index': 1"    /* green, three quarters of its width across; clear around */
#define STRIPES_IMAGE "'index': 2" /* eight upright ones: black, yellow, and so on */
#define HALVES_IMAGE "'index': 3"  /* red on the left, blue on the right */
#define CHEQUER_IMAGE "'index': 4" /* 4 x 4 texels: red at the top left, and white */
#define GREEN_IMAGE "'index': 5"
#define RAMP_IMAGE "'index': 6"   /* green, clear on the left and opaque on the right */
#define BUMPS_IMAGE "'index': 7"  /* normals that lean up in the top half, and right below */
#define ABSENT_IMAGE "'index': 8" /* its file is not there */

/* A quad 2 m across that faces +z, or a cube of six. In the JSON, ' stands for ". */
typedef struct Sample {
    const char *name;
    bool cube;
    const char *base;     /* members of pbrMetallicRoughness */
    const char *material; /* its other members */
    const char *sampler;  /* members of the one that all textures have */
    const char *nodes;    /* NULL: one, with the mesh */
    const char *root;     /* further members */
    /* The u at a face's left and right; zero: 0 and 1. The second uv always runs from 0 to 1. */
    PawlVec2 u_range;
    const float *colors;  /* of a face's left corners and of its right ones, with alpha */
    const float *tangent; /* of every vertex, with its sign */
} Sample;

/* Writes NAME.gltf and NAME.bin, and returns the first. */
TestPath write_sample(Sample sample);
/* Writes NAME.obj, a cube, and NAME.mtl with these lines for its material. */
TestPath write_obj_sample(const char *name, const char *material);

#endif
