// Premultiplied alpha, so that one draw both hides and adds.
in vec2 v_corner;
in vec4 v_color;
in vec3 v_terms;
out vec4 out_color;

uniform sampler2D color_texture;
uniform sampler2D source_depth;

void main() {
  vec4 color = v_color;
#ifdef COLOR_TEXTURE
  color *= texture(color_texture, v_corner * vec2(0.5, -0.5) + 0.5);
#else
  float inside = saturate(1.0 - dot(v_corner, v_corner));
  color.a *= inside * inside;
#endif
#ifdef SCREEN_OCCLUSION
  // It fades as it nears what is behind it, and so shows no edge where it cuts that.
  float z = 2.0 * texelFetch(source_depth, ivec2(gl_FragCoord.xy), 0).r - 1.0;
  float behind = (frame.depth_terms.x + frame.depth_terms.y * z) / (frame.depth_terms.z + frame.depth_terms.w * z);
  if (z < 1.0) color.a *= saturate((behind - v_terms.y) / max(v_terms.z, 1e-6));
#endif
  out_color = vec4(for_target(color.rgb), v_terms.x) * color.a;
}
