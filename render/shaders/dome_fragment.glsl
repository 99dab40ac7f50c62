in vec4 v_color;
in vec2 v_offset;
out vec4 out_color;

void main() {
  out_color = v_color;
#ifdef GLARE
  float away = 0.5 * dot(v_offset, v_offset);
  out_color.a *= saturate(4.0 * sun_glare(away) * saturate(1.0 - away * 62.0));
#endif
}
