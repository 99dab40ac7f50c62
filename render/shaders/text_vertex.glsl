// Each instance is one glyph. Mirrors TextPass::Quad.
layout(location = 0) in vec4 a_place;  // Its top left corner and its size, in shares of the picture
layout(location = 1) in vec4 a_source;  // Likewise in the atlas
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_magnified;

out vec2 v_uv;
out vec4 v_color;
out float v_magnified;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(((a_place.xy + corner * a_place.zw) * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  v_uv = a_source.xy + corner * a_source.zw;
  v_color = vec4(for_target(a_color.rgb), a_color.a);
  v_magnified = a_magnified.x;
}
