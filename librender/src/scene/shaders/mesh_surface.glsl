// Goes before the fragment stages of meshes: their inputs, a model's separate maps, and alpha.
INSIDE in vec3 place, normal, right, up, ambient;
INSIDE in vec4 tint_color, glow;
INSIDE in float vertex_alpha;
in vec2 uv, second_uv;
flat in vec3 visibility;

const int COLOR_SLOT = 0, NORMAL_SLOT = 1, FINISH_SLOT = 2, OCCLUSION_SLOT = 3, EMISSION_SLOT = 4;
uniform sampler2D normal_map, finish_map, occlusion_map, emission_map;
uniform vec4 placements[15]; // a MapPlacement for each slot
uniform vec3 strengths;      // of the normal map and the occlusion map, and the alpha cutoff

vec2 placed(int slot)
{
    vec4 both = vec4(uv, second_uv);
    return vec2(dot(placements[3 * slot], both), dot(placements[3 * slot + 1], both)) +
           placements[3 * slot + 2].xy;
}

vec4 read_map(sampler2D map, int slot)
{
    return texture(map, placed(slot), MIP_BIAS);
}

// Drops the pixel unless it is in the part that is being drawn, and sets its coverage. Textures
// cannot be read after this.
void cut_out()
{
#if MASKED || BLENDED
    // A material with no albedo has a blank one.
    vec2 at = COLOR_MAP == 1 ? placed(COLOR_SLOT) : uv * finish.w;
    float alpha = vertex_alpha * texture(albedo_map, at, MIP_BIAS).a;
#if BLENDED
    // The two parts overlap a little, so that rounding leaves no gap between them.
    bool absent = alpha <= 0.0 || alpha > strengths.z + 0.004;
    coverage = alpha;
#else
    // Interpolating ones may give a little less.
    bool absent = alpha + 1e-5 < strengths.z;
#endif
    if (absent) {
        discard;
    }
#endif
}

// The picture's right and up, and out.
mat3 tangent_frame(vec3 smooth_normal)
{
#if DERIVED_TANGENTS
    // From how the map runs across the screen, which holds for either uv, turned or mirrored.
    vec2 at = placed(NORMAL_SLOT);
    vec2 across = dFdx(at), along = dFdy(at);
    float winding = across.x * along.y < along.x * across.y ? -1.0 : 1.0;
    vec3 by_u = (dFdx(place) * along.y - dFdy(place) * across.y) * winding;
    vec3 by_v = (dFdy(place) * across.x - dFdx(place) * along.x) * winding;
    vec3 tangent = unit(by_u - smooth_normal * dot(by_u, smooth_normal));
    vec3 bitangent = cross(smooth_normal, tangent);
    return mat3(tangent, dot(bitangent, by_v) > 0.0 ? -bitangent : bitangent, smooth_normal);
#else
    return mat3(right, up, smooth_normal);
#endif
}

#if DETAILED
uniform mediump sampler2DArray detail_maps;

// One read gives the bumps and the stains: see pattern/details.h. Returns how much of its shine the
// surface keeps, which is little where it is stained.
float add_detail(inout Surface surface)
{
    vec4 change = (texture(detail_maps, vec3(uv, second_uv.x), MIP_BIAS) * 2.0 - 1.0) * second_uv.y;
    vec3 factors = 1.0 + vec3(change.z, mix(change.w, change.z, 0.4), change.w);
    surface.albedo *= factors * factors;
    surface.normal = unit(surface.normal + change.x * right + change.y * up);
    return clamp(1.0 - 2.0 * (change.z - change.w), 0.0, 1.0);
}
#endif

Surface mesh_surface(vec3 smooth_normal)
{
#if MAPPED
    Surface surface = mapped_surface(uv * finish.w);
    surface.normal = tangent_frame(smooth_normal) * surface.normal;
#else
    Surface surface = Surface(color.rgb, smooth_normal, finish.x, finish.y);
#endif
#if COLOR_MAP
    surface.albedo *= read_map(albedo_map, COLOR_SLOT).rgb;
#endif
#if NORMAL_MAP
    vec3 bump = (read_map(normal_map, NORMAL_SLOT).xyz * 2.0 - 1.0) * vec3(strengths.xx, 1);
    surface.normal = unit(tangent_frame(smooth_normal) * bump);
#endif
#if FINISH_MAP
    vec4 finish_texel = read_map(finish_map, FINISH_SLOT);
    surface.roughness *= finish_texel.g;
    surface.metalness *= finish_texel.b;
#endif
    float shine = tint_color.a;
#if DETAILED
    shine *= add_detail(surface);
#endif
    surface.albedo *= tint_color.rgb;
    surface.roughness = mix(surface.roughness, 0.35, shine);
    surface.metalness = mix(surface.metalness, 1.0, shine);
    return surface;
}
