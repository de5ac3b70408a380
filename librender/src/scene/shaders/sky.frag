// extra: the view's right, up and back; the zenith's colour, and 1 if there is a sky; the way to the
// sun; its colour. On scenery with an image, effects.y is the time and effects.w is 1.
uniform sampler2D albedo_map; // clouds, or that image
uniform vec4 effects;

#if SCENERY
INSIDE in vec3 place;
#else
in vec2 uv;
#endif
out vec4 result;

vec3 painted_sky(vec3 way)
{
    float height = max(way.y, 0.0);
    float haze = (1.0 - height) * (1.0 - height) * (1.0 - height);
    float cloud = textureLod(albedo_map, way.xz / (height + 0.25) * 0.16, 0.0).r * (1.0 - haze);
    float off_sun = 1.0 - dot(way, extra[4].xyz);
    vec3 halo = extra[5].rgb * (0.004 / (off_sun + 0.012)) * (1.0 - haze);
    vec3 sky = mix(extra[3].rgb, fog.rgb, haze) + halo * 0.5 +
               extra[5].rgb * (clamp((0.0011 - off_sun) * 8000.0, 0.0, 1.0) * 4.0 * (1.0 - haze));
    sky = mix(sky, fog.rgb * 1.2 + extra[3].rgb * 0.4 + extra[5].rgb * 0.03 + halo, cloud);
    return mix(fog.rgb, sky, extra[3].a);
}

// The image's left half drifts over its right half, which shows where the left is black.
vec3 layered_sky(vec3 way)
{
    vec2 at = way.xz * 3.0 / length(way * vec3(1, 3, 1));
    vec2 half_image = vec2(0.5, 1);
    vec3 back = textureLod(albedo_map, fract(at + effects.y / 32.0) * half_image + vec2(0.5, 0), 0.0).rgb;
    vec4 front = textureLod(albedo_map, fract(at + effects.y / 16.0) * half_image, 0.0);
    vec3 sky = mix(back, front.rgb, front.a * step(0.001, dot(front.rgb, vec3(1))));
    return mix(fog.rgb, sky, 0.5 + 0.5 * fog_transmittance(60.0));
}

void main()
{
#if SCENERY
    vec3 way = normalize(place);
    vec3 sky = effects.w > 0.0 ? layered_sky(way) : painted_sky(way);
#else
    vec3 sky = painted_sky(normalize(mat3(extra[0].xyz, extra[1].xyz, extra[2].xyz) * vec3(uv * 2.0 - 1.0, -1)));
#endif
    result = vec4(encoded(sky), 1);
}
