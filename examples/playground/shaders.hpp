#pragma once
// GLSL 3.30. Every pattern is computed, so the playground needs no image files.

namespace playground {

inline constexpr const char* scene_vertex_shader = R"glsl(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 tint;
layout(location = 3) in mat4 model;
layout(location = 7) in vec4 color;
layout(location = 8) in vec2 finish_and_taper;
uniform mat4 to_clip;
out vec3 at;
out vec3 facing;
out vec2 uv;  // metres across the face, in the object's own space
out vec2 unit_uv;
out vec4 paint;
flat out int finish;

void main() {
    vec3 local = position;
    local.xz *= mix(1.0, finish_and_taper.y, 0.5 + 0.5 * position.y);
    vec3 size = vec3(length(model[0].xyz), length(model[1].xyz), length(model[2].xyz));
    vec3 metres = (local + 1.0) * size;
    uv = abs(normal.y) > 0.5 ? metres.xz : abs(normal.x) > 0.7 ? metres.zy : metres.xy;
    unit_uv = position.xz;
    at = (model * vec4(local, 1.0)).xyz;
    facing = mat3(model) * (normal / (size * size));
    paint = vec4(pow(color.rgb * tint, vec3(2.2)), color.a);
    finish = int(finish_and_taper.x);
    gl_Position = to_clip * vec4(at, 1.0);
})glsl";

inline constexpr const char* shadow_fragment_shader = "#version 330 core\nvoid main() {}";

inline constexpr const char* scene_fragment_shader = R"glsl(#version 330 core
const int plain = 0, tiles = 1, planks = 2, plates = 3, grains = 4, ice = 5, stripes = 6,
          water = 7, footprint = 8, puff = 9, ring = 10, unlit = 11, sky = 12;
in vec3 at;
in vec3 facing;
in vec2 uv;
in vec2 unit_uv;
in vec4 paint;
flat in int finish;
uniform vec3 eye;
uniform vec3 to_sun;
uniform mat4 to_shadow;
uniform float time;
uniform sampler2DShadow shadows;
out vec4 pixel;

float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }

float blotches(vec2 p) {
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x),
               mix(hash(i + vec2(0, 1)), hash(i + 1.0), f.x), f.y);
}

// 1 within `width` of a whole number, fading as the line gets thinner than a pixel.
float seam(float x, float width) {
    float blur = max(fwidth(x), 1e-4);
    float off = abs(fract(x + 0.5) - 0.5);
    return clamp((width - off) / blur + 0.5, 0.0, 1.0) * min(2.0 * width / blur, 1.0);
}

vec3 sky_towards(vec3 way) {
    return mix(vec3(0.74, 0.82, 0.9), vec3(0.16, 0.38, 0.8), sqrt(clamp(way.y * 1.5, 0.0, 1.0)));
}

float sunlight(vec3 n) {
    vec3 p = (to_shadow * vec4(at + n * 0.03, 1.0)).xyz * 0.5 + 0.5;
    float lit = 0.0;
    for (int i = 0; i < 4; ++i) {
        lit += texture(shadows, p + vec3((vec2(i & 1, i >> 1) - 0.5) / 1700.0, -0.0003)) / 4.0;
    }
    return mix(lit, 1.0, smoothstep(0.42, 0.5, max(abs(p.x - 0.5), abs(p.y - 0.5))));
}

void main() {
    vec3 n = normalize(facing), view = normalize(at - eye), albedo = paint.rgb;
    float opacity = paint.a, gloss = 0.0, detail = 1.0 / (1.0 + 60.0 * length(fwidth(uv)));
    if (finish == plain) {
        gloss = 0.15;
    } else if (finish == tiles) {
        albedo *= 0.93 + 0.1 * hash(floor(uv)) + 0.06 * detail * blotches(uv * 14.0);
        albedo *= 1.0 - 0.35 * max(seam(uv.x, 0.01), seam(uv.y, 0.01));
    } else if (finish == planks) {
        float plank = hash(vec2(floor(uv.x * 4.0), 1.0));
        albedo *= 0.72 + 0.35 * plank + 0.3 * detail * blotches(uv * vec2(50, 2) + 9.0 * plank);
        albedo *= 1.0 - 0.7 * seam(uv.x * 4.0, 0.03);
    } else if (finish == plates) {
        albedo *= 1.0 + 0.9 * smoothstep(0.3, 0.2, length(fract(uv * 8.0) - 0.5)) * detail;
        albedo *= 1.0 - 0.7 * max(seam(uv.x, 0.012), seam(uv.y, 0.012));
        gloss = 0.4;
    } else if (finish == grains) {
        albedo *= 0.9 + 0.1 * blotches(uv * vec2(5, 2))
                + 0.25 * detail * (blotches(uv * 70.0) - 0.5);
    } else if (finish == ice) {
        float crack = seam(2.0 * blotches(uv * 0.9) + 0.15 * blotches(uv * 7.0), 0.012);
        albedo = mix(albedo * (0.7 + 0.4 * blotches(uv * 1.5)), vec3(1.0), 0.6 * crack);
        gloss = 0.5;
    } else if (finish == stripes) {
        albedo *= 1.0 - 0.93 * seam((uv.x + uv.y) * 2.0, 0.25);
    } else if (finish == water) {
        vec2 ripple = vec2(blotches(at.xz * 4.0 + time), blotches(at.zx * 4.0 - time)) - 0.5;
        n = normalize(n + 0.3 * vec3(ripple.x, 0.0, ripple.y));
        albedo += 0.1 * seam(2.0 * (ripple.x + ripple.y), 0.06);
        gloss = 0.9;
    } else if (finish == footprint) {  // a left shoe, with its toes at +Z
        float sole = length((unit_uv - vec2(-0.08, 0.33)) / vec2(0.88, 0.65));
        float heel = length((unit_uv - vec2(0.05, -0.67)) / vec2(0.68, 0.31));
        opacity *= smoothstep(1.0, 0.88, min(sole, heel))
                 * (1.0 - 0.3 * seam(unit_uv.y * 4.5, 0.2));
    } else if (finish == puff) {
        opacity *= smoothstep(1.0, 0.1, length(unit_uv));
    } else if (finish == ring) {
        opacity *= smoothstep(0.08, 0.0, abs(length(unit_uv) - 0.9));
    }

    float sun = max(dot(n, to_sun), 0.0) * sunlight(n);
    vec3 ambient = mix(vec3(0.27, 0.24, 0.21), vec3(0.3, 0.36, 0.47), 0.5 + 0.5 * n.y);
    ambient *= 1.0 + 0.25 * n.x + 0.12 * n.z;  // so that walls in shadow differ
    vec3 light = albedo * (ambient + vec3(1.0, 0.88, 0.7) * sun);
    vec3 bounce = reflect(view, n);
    float grazing = pow(1.0 - abs(dot(view, n)), 3.0);
    light = mix(light, sky_towards(bounce), gloss * (0.08 + 0.8 * grazing));
    light += gloss * sun * pow(max(dot(bounce, to_sun), 0.0), 40.0);
    light = mix(light, sky_towards(vec3(0.0)), smoothstep(14.0, 110.0, distance(at, eye)));
    if (finish >= puff) {
        light = finish == sky ? sky_towards(view) : albedo;
    }
    pixel = vec4(pow(light, vec3(1.0 / 2.2)), opacity);
})glsl";

}  // namespace playground
