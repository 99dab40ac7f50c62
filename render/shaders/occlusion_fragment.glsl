// Ambient occlusion from depth alone. Each pixel of a 4 by 4 block looks in other directions, and BLUR averages a block.
out vec4 out_color;

uniform sampler2D source_depth;
uniform sampler2D source_image;

ivec2 inside(ivec2 pixel) { return clamp(pixel, ivec2(0), textureSize(source_depth, 0) - 1); }

// In the camera's axes, with z as depth.
vec3 position_at(ivec2 pixel) {
  float z = texelFetch(source_depth, inside(pixel), 0).r * 2.0 - 1.0;
  float depth = (frame.depth_terms.x + frame.depth_terms.y * z) / max(frame.depth_terms.z + frame.depth_terms.w * z, 1e-7);
  vec2 ndc = (vec2(pixel) + 0.5) * frame.pixel.xy * 2.0 - 1.0;
  return vec3(ndc * vec2(frame.right.w, frame.up.w) * mix(1.0, depth, frame.eye.w), depth);
}

// Towards the neighbour that is more likely to lie on the same surface.
vec3 slope_at(ivec2 pixel, vec3 here, ivec2 step) {
  vec3 ahead = position_at(pixel + step) - here;
  vec3 behind = here - position_at(pixel - step);
  if (inside(pixel + step) == pixel) return behind;
  return inside(pixel - step) == pixel || abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  out_color = vec4(1.0);
  if (texelFetch(source_depth, pixel, 0).r == 1.0) return;
  vec3 here = position_at(pixel);
  vec3 normal = normalize(cross(slope_at(pixel, here, ivec2(0, 1)), slope_at(pixel, here, ivec2(1, 0))));
  float metres_per_pixel = 2.0 * frame.up.w * frame.pixel.y * mix(1.0, here.z, frame.eye.w);

#ifdef BLUR
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 16; ++i) {
    ivec2 other = inside(pixel + ivec2(i & 3, i >> 2) - 2);
    float weight = saturate(1.0 - abs(dot(position_at(other) - here, normal)) / (4.0 * metres_per_pixel));
    sum += weight * vec2(texelFetch(source_image, other, 0).r, 1.0);
  }
  out_color = vec4(sum.y > 0.0 ? sum.x / sum.y : 1.0);
#else
  const int samples = 10;
  float radius = min(frame.pixel.z, metres_per_pixel * 0.1 / frame.pixel.y);
  int place = (pixel.x & 3) + 4 * (pixel.y & 3);
  float blocked = 0.0;
  for (int i = 0; i < samples; ++i) {
    float angle = float(i) * 2.39996 + float(place * 7 & 15) * (pi / 8.0);
    float outward = (float(i) + (float(place) + 0.5) / 16.0) / float(samples);
    float pixels = 1.0 + outward * (0.5 + 0.5 * outward) * radius / metres_per_pixel;
    ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * pixels));
    vec3 apart = position_at(inside(other)) - here;
    float squared = dot(apart, apart) + 1e-18;
    blocked += saturate(dot(apart, normal) * inversesqrt(squared) - 0.12) * saturate(1.5 - 0.6 * squared / (radius * radius));
  }
  out_color = vec4(1.0 / (1.0 + blocked * (5.0 / float(samples))));
#endif
}
