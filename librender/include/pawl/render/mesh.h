/* Triangle meshes, built in code. Building needs no window.
 *
 *     PawlMeshBuilder horn = pawl_mesh_builder(NULL);
 *     horn.color = pawl_linear_rgb(0xE8DCC0);
 *     pawl_mesh_add_cone(&horn, pawl_vec3(0.1f, 0, 0), pawl_vec3(0.2f, 0.3f, 0), 0.05f, 0);
 *     pawl_mesh_mirror(&horn, 0);
 *     PawlMesh *horns = pawl_mesh_create(scene, &horn, &error);
 *     pawl_mesh_builder_free(&horn); */
#ifndef PAWL_RENDER_MESH_H
#define PAWL_RENDER_MESH_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/render/transform.h>

PAWL_BEGIN_DECLS

typedef struct PawlScene PawlScene;
typedef struct PawlMesh PawlMesh;

/* Every colour in 3D is linear light. This converts one as a paint program gives it, 0xRRGGBB. */
PawlVec3 pawl_linear_rgb(uint32_t srgb);

typedef struct PawlVertex {
    PawlVec3 position, normal;
    PawlVec2 uv;        /* v runs down the image; built shapes have one unit a metre */
    PawlVec3 color;     /* multiplies the material's */
    float glow;         /* light given off, as a multiple of the colour; above 1 it blooms */
    float shine;        /* 0: the material's own finish; 1: polished metal */
    float shade;        /* the share of indirect light that does not reach it */
    float fade;         /* 1 - alpha, for a material whose `alpha_mode` uses that */
    PawlVec2 second_uv; /* for a model's maps */
    /* The way that u runs, for normal maps. Zero: it is worked out. The image's up is the cross
     * product of the normal and this, times the sign. */
    PawlVec3 tangent;
    float bitangent_sign;
} PawlVertex;

/* Add freely: running out of memory sets `failed`, which pawl_mesh_create reports. */
typedef struct PawlMeshBuilder {
    /* Applied to each shape as it is added. Change them between shapes. */
    PawlTransform transform; /* at first, the identity */
    PawlVec3 color;          /* at first, white */
    float glow, shine;       /* see PawlVertex */
    uint32_t sides;          /* around a round shape; at first, 10 */
    bool faceted;            /* round shapes get flat faces */

    PawlVertex *vertices;
    uint32_t *indices; /* three a triangle, anticlockwise from outside */
    size_t vertex_count, index_count, vertex_capacity, index_capacity;
    bool failed;
    const PawlAllocator *allocator;
} PawlMeshBuilder;

PawlMeshBuilder pawl_mesh_builder(const PawlAllocator *allocator);
/* Leaves an empty builder that can be used again. */
void pawl_mesh_builder_free(PawlMeshBuilder *builder);

/* Sizes are full extents. */
void pawl_mesh_add_box(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 size);
void pawl_mesh_add_bevelled_box(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 size,
                                float bevel);
/* A four-sided beam, tapering from one width and depth to another. Width lies along x where it
 * can. */
void pawl_mesh_add_beam(PawlMeshBuilder *builder, PawlVec3 from, PawlVec3 to, PawlVec2 from_size,
                        PawlVec2 to_size);
void pawl_mesh_add_ellipsoid(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 size);
/* With flat ends. Equal radii give a cylinder, and a radius of 0 a point. */
void pawl_mesh_add_cone(PawlMeshBuilder *builder, PawlVec3 from, PawlVec3 to, float from_radius,
                        float to_radius);
/* The same with round ends. */
void pawl_mesh_add_limb(PawlMeshBuilder *builder, PawlVec3 from, PawlVec3 to, float from_radius,
                        float to_radius);
/* A closed tube through `count` points, with a radius at each: a tail, a tusk, a pipe. */
void pawl_mesh_add_tube(PawlMeshBuilder *builder, const PawlVec3 *points, const float *radii,
                        size_t count);
void pawl_mesh_add_ring(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec3 axis, float radius,
                        float thickness);
/* Spins a profile of (radius, height) points, listed from the bottom up, about the upright through
 * `base`. Repeat a point for a sharp edge. */
void pawl_mesh_add_lathe(PawlMeshBuilder *builder, PawlVec3 base, const PawlVec2 *profile,
                         size_t count);
/* An outline in x and y about `centre`, given `thickness` along z: a blade, a wing, a stock. It may
 * be concave and run either way round, but must not cross itself. */
void pawl_mesh_add_prism(PawlMeshBuilder *builder, PawlVec3 centre, const PawlVec2 *outline,
                         size_t count, float thickness);
/* One flat convex face, anticlockwise from the front. */
void pawl_mesh_add_face(PawlMeshBuilder *builder, const PawlVec3 *corners, size_t count);
/* A rectangle that faces +z and shows a whole texture once, upright: a sign, a monitor. */
void pawl_mesh_add_quad(PawlMeshBuilder *builder, PawlVec3 centre, PawlVec2 size);
/* Adds the mirror image across x = 0 of everything since `index_count` was `first_index`. */
void pawl_mesh_mirror(PawlMeshBuilder *builder, size_t first_index);

/* These two ignore the builder's transform, colour and finish. The first returns the vertex's
 * index. */
uint32_t pawl_mesh_add_vertex(PawlMeshBuilder *builder, const PawlVertex *vertex);
void pawl_mesh_add_triangle(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c);

/* Copies the builder's triangles. The mesh lasts until it or its scene is destroyed. */
PawlMesh *pawl_mesh_create(PawlScene *scene, const PawlMeshBuilder *builder, PawlError *error);
void pawl_mesh_destroy(PawlMesh *mesh);
PawlBounds pawl_mesh_bounds(const PawlMesh *mesh);

PAWL_END_DECLS

#endif
