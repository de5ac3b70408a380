// Goes before the fragment stages of surfaces. One of PBR, UNLIT, LAMBERT, BLINN_PHONG, TOON and
// NORMALS is 1.

uniform vec4 color;  // and opacity
uniform vec4 finish; // roughness, metalness, glow, repeats
uniform vec3 emission;
uniform sampler2D albedo_map;
uniform sampler2D surface_map; // normal x and y, roughness, metalness

// Four to a light: place and 1 / range squared; colour and softness; cone; and its shadow's corner,
// whether it has a shadow, and whether that is the sun's.
uniform vec4 lights[4 * MAX_DRAW_LIGHTS];
uniform int light_count;
uniform mat4 sun_view;
uniform sampler2DShadow shadow_map;

out vec4 result;
float coverage = 1.0; // multiplies the opacity

struct Surface {
    vec3 albedo, normal;
    float roughness, metalness;
};

// The normal is along the picture's right and up, and out.
Surface mapped_surface(vec2 uv)
{
    vec4 texel = texture(surface_map, uv, MIP_BIAS);
    vec2 slant = texel.xy * 2.0 - 1.0;
    return Surface(color.rgb * texture(albedo_map, uv, MIP_BIAS).rgb,
                   vec3(slant, sqrt(max(1.0 - dot(slant, slant), 0.0))), finish.x * texel.z,
                   finish.y * texel.w);
}

// How much of a light is in its highlight. For PBR, this is GGX's distribution.
float gloss(Surface surface, vec3 to_light, vec3 to_eye)
{
    float rough = max(surface.roughness, 0.25);
    float width = rough * rough * rough * rough;
    vec3 halfway = to_light + to_eye;
    float facing = dot(surface.normal, halfway);
    // A mapped normal may be a little too long, which would take the lobe through zero.
    float cosine2 = min(facing * facing / (dot(halfway, halfway) + 1e-6), 1.0);
#if PBR
    float lobe = cosine2 * (width - 1.0) + 1.0;
    return 0.25 * width / (lobe * lobe);
#else
    // About as wide as GGX's, and narrower for toon.
    return pow(max(cosine2, 1e-6), (TOON == 1 ? 2.0 : 1.0) / width);
#endif
}

float sample_shadow(vec2 texel, float depth)
{
    return textureLod(shadow_map, vec3(texel / SHADOW_SIZE, depth), 0.0);
}

float unshadowed(vec3 from_light, vec3 normal, vec3 in_sun, vec4 map)
{
    vec3 size = abs(from_light);
    vec3 way = from_light + normal * (0.014 * max(size.x, max(size.y, size.z)));
    size = abs(way);
    float far = max(size.x, max(size.y, max(size.z, 1e-6)));
    vec4 face = size.x == far ? vec4(way, 0) : size.y == far ? vec4(way.yzx, 2) : vec4(way.zxy, 4);
    vec2 square = vec2(-face.y * sign(face.x), face.z) / far * (0.5 / LAMP_SHADOW_SPREAD) + 0.5;
    square.x += face.w + float(face.x < 0.0);
    vec3 place = map.w > 0.0 ? in_sun : vec3(map.xy + square * LAMP_SHADOW_SIDE, 1.0 - NEAR_PLANE / far);
#if SOFT_SHADOWS
    float lit = 0.25 * (sample_shadow(place.xy + vec2(0.8, 0.3), place.z) +
                        sample_shadow(place.xy + vec2(-0.3, 0.8), place.z) +
                        sample_shadow(place.xy + vec2(-0.8, -0.3), place.z) +
                        sample_shadow(place.xy + vec2(0.3, -0.8), place.z));
#else
    float lit = sample_shadow(place.xy, place.z);
#endif
    return max(lit, 1.0 - map.z);
}

// `visibility` is how much of each light gets past the scenery, where there are no shadow maps.
void add_lights(Surface surface, vec3 place, vec3 smooth_normal, vec3 to_eye, vec3 visibility,
                inout vec3 diffuse, inout vec3 specular)
{
#if HDR
    vec3 in_sun = (sun_view * vec4(place + 0.07 * smooth_normal, 1)).xyz;
    in_sun = (in_sun * 0.5 + vec3(0.5, 1.5, 0.5)) * vec3(SUN_SHADOW_SIDE, SUN_SHADOW_SIDE, 1);
    for (int i = 0; i < light_count; i++) {
#else
    for (int i = 0; i < LOW_QUALITY_MESH_LIGHTS; i++) {
#endif
        vec4 source = lights[4 * i];
        vec4 tint = lights[4 * i + 1];
        vec4 beam = lights[4 * i + 2];
        vec3 offset = source.xyz - place;
        float distance2 = dot(offset, offset) + 1e-6;
        vec3 to_light = offset * inversesqrt(distance2);
        float reach = distance2 * source.w;
        float edge = max(1.0 - reach * reach, 0.0) * clamp(beam.w - dot(to_light, beam.xyz), 0.0, 1.0);
        float share = edge * edge * max(dot(surface.normal, to_light), 0.0) / (1.0 + distance2 * tint.w);
#if HDR
        share *= unshadowed(-offset, smooth_normal, in_sun, lights[4 * i + 3]);
#else
        share *= visibility[i];
#endif
        diffuse += tint.rgb * share;
        specular += tint.rgb * (share * gloss(surface, to_light, to_eye));
    }
}

float luminance(vec3 light)
{
    return dot(light, vec3(0.2126, 0.7152, 0.0722)) + 1e-6;
}

vec3 reflected(Surface surface, vec3 diffuse, vec3 specular)
{
#if LAMBERT
    return surface.albedo * diffuse;
#elif BLINN_PHONG
    return surface.albedo * diffuse + specular * (1.0 - surface.roughness);
#elif TOON
    // Each tone has twice the light of the last. Rounding the ratio keeps the light's hue, and
    // works as well in a cellar as in the sun.
    float level = log2(luminance(diffuse));
    float tone = floor(level) + smoothstep(0.48, 0.52, fract(level));
    float highlight = smoothstep(0.38, 0.42, luminance(specular) / luminance(diffuse));
    return (surface.albedo + highlight * (1.0 - surface.roughness)) * diffuse * exp2(tone - level);
#else
    // Metal keeps some diffuse light, standing in for the room that it would mirror.
    return surface.albedo * diffuse * (1.0 - 0.4 * surface.metalness) +
           specular * mix(vec3(0.05), surface.albedo, surface.metalness);
#endif
}

void write_surface(vec3 light, float distance)
{
    float opacity = color.a * coverage;
    result = vec4(encoded(mix(fog.rgb, light, fog_transmittance(distance))) * opacity, opacity);
}

// For UNLIT and NORMALS, whose colours reach the screen as they are. The normal is the world's.
void write_unlit(vec3 albedo, vec3 normal, float distance)
{
    float opacity = color.a * coverage;
#if NORMALS
    vec3 shown = from_srgb(unit(normal) * 0.5 + 0.5);
#else
    vec3 shown = mix(filmic(fog.rgb), clamp(albedo, 0.0, 1.0), fog_transmittance(distance));
#endif
#if HDR
    // Where nothing is blended by it, an alpha of 0 keeps it from blooming.
    result = vec4(light_for(shown * opacity), BLENDED == 0 && opacity >= 1.0 ? 0.0 : opacity);
#else
    result = vec4(to_srgb(shown) * opacity, opacity);
#endif
}
