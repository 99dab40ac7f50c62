// Comes first in every shader. Positions are relative to the eye, and light has been scaled by the exposure.

// Mirrors FrameUniforms.
layout(std140) uniform Frame {
  vec4 eye;           // w: 1 for perspective, 0 for orthographic
  vec4 right;         // w: half the picture's width, in metres or in metres at a depth of 1 m
  vec4 up;            // w: the same of its height
  vec4 forward;
  vec4 pixel;         // xy: one pixel as a fraction of the picture; z: the occlusion radius in metres; w: the render scale
  vec4 depth_terms;   // depth = (x + y * z_ndc) / (z + w * z_ndc)
  vec4 to_sun;
  vec4 sun_light;
  vec4 sky_zenith;    // w: cloud cover
  vec4 sky_horizon;   // w: exposure
  vec4 sky_ground;    // w: the ambient scale
  vec4 ambient_above;
  vec4 ambient_below;
  vec4 fog;           // rgb: as displayed, or negative to take it from the background; w: density
  vec4 slicing;       // slice = log2(depth) * x + y
  mat4 sun_space;
  vec4 cascade_ends;
  vec4 cascade_scale[4];   // From sun space to the atlas. w: a texel in metres
  vec4 cascade_offset[4];  // w: a texel of the atlas
  mat4 spot_space[4];
} frame;

const float pi = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

// Khronos PBR Neutral: colours keep their hue and, up to 0.8, their value.
vec3 tone_map(vec3 color) {
  const float knee = 0.76;
  const float headroom = 1.0 - knee;
  float least = min(min(color.r, color.g), min(color.b, 0.08));
  color -= least - 6.25 * least * least;
  float peak = max(max(color.r, color.g), max(color.b, knee));
  float new_peak = 1.0 - headroom * headroom / (peak + headroom - knee);
  float kept = 1.0 / (0.15 * (peak - new_peak) + 1.0);
  return color * (new_peak / peak * kept) + new_peak * (1.0 - kept);
}

// At high quality the framebuffer encodes to sRGB. A software renderer does that slowly, so at low quality we do it,
// with a polynomial that is within half a step.
vec3 for_target(vec3 linear) {
#ifdef HIGH
  return linear;
#else
  vec3 root = sqrt(clamp(linear, 0.0, 1.0));
  vec3 curved = -0.0362 + root * (1.447857 + root * (-0.944695 + root * (0.842548 - root * 0.309453)));
  return mix(curved, linear * 12.92, lessThan(linear, vec3(0.0031308)));
#endif
}

// The procedural sky at height `y` of a unit direction. `blur` widens the haze, as a rough mirror does.
vec3 sky_gradient(float y, float blur) {
  float width = (y > 0.0 ? 0.18 : 0.07) + blur;
  float clear = abs(y) / (abs(y) + width) * (1.0 + width);
  return mix(frame.sky_horizon.rgb, y > 0.0 ? frame.sky_zenith.rgb : frame.sky_ground.rgb, clear);
}

#ifdef IMAGE_LIGHT
uniform samplerCube environment_map;
// Its levels run from a mirror to roughness 1, which is also the diffuse light.
const float roughest_level = 4.0;

vec3 environment_at(vec3 direction, float roughness) {
  return textureLod(environment_map, direction, roughness * roughest_level).rgb * frame.sky_horizon.w;
}
#endif

// What a matt white surface gives back of the ambient light, before the ambient scale.
vec3 light_around(vec3 normal) {
#ifdef IMAGE_LIGHT
  return environment_at(normal, 1.0);
#else
  return mix(frame.ambient_below.rgb, frame.ambient_above.rgb, 0.5 + 0.5 * normal.y);
#endif
}

vec3 fog_color(vec3 direction) {
#ifdef IMAGE_LIGHT
  vec3 horizon = environment_at(vec3(direction.x, 1e-5, direction.z), 0.6);
#else
  vec3 horizon = frame.sky_horizon.rgb;
#endif
  return frame.fog.r < 0.0 ? tone_map(horizon) : frame.fog.rgb;
}
