in vec2 v_ndc;
out vec4 out_color;

uniform mat4 view_projection;
uniform vec4 parameters[2];  // [0]: colour and opacity. [1]: spacing, height.

// How much of the pixel a line covers. `pixel` is its size in cells.
float on_line(vec2 cells, vec2 pixel) {
  vec2 pixels_away = abs(fract(cells + 0.5) - 0.5) / pixel;
  return saturate(1.0 - min(pixels_away.x, pixels_away.y));
}

void main() {
  vec3 across = frame.right.xyz * (frame.right.w * v_ndc.x) + frame.up.xyz * (frame.up.w * v_ndc.y);
  vec3 origin = across * (1.0 - frame.eye.w);
  vec3 direction = frame.forward.xyz + across * frame.eye.w;
  float depth = (parameters[1].y - frame.eye.y - origin.y) / direction.y;
  vec3 position = origin + direction * depth;
  vec2 cells = (position.xz + frame.eye.xz) / parameters[1].x;
  vec2 pixel = max(fwidth(cells), 1e-9);

  // Lines fade as they crowd to a few pixels apart, and every tenth one takes over.
  float level = max(log2(max(pixel.x, pixel.y) * 24.0) * 0.30103, 0.0);
  float scale = pow(0.1, floor(level));
  float fade = fract(level);
  float strength = max(on_line(cells * scale, pixel * scale) * 0.5 * (1.0 - fade),
                       max(on_line(cells * scale * 0.1, pixel * scale * 0.1) * mix(1.0, 0.5, fade),
                           on_line(cells * scale * 0.01, pixel * scale * 0.01)));
  strength *= parameters[0].a * smoothstep(0.0, 0.2, abs(normalize(direction).y));
  strength *= exp(-frame.fog.w * length(position));
  if (!(depth > 0.0 && strength > 0.002)) discard;

  // A little nearer than it is, so that it shows on a floor of the same height.
  vec4 clip = view_projection * vec4(origin + direction * (depth * 0.998), 1.0);
  gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
  out_color = vec4(parameters[0].rgb, strength);
}
