in vec2 v_uv;
in vec4 v_color;
in float v_magnified;
out vec4 out_color;

uniform sampler2D source_image;

void main() {
  // Across an edge, coverage is a distance in texels, so a magnified edge can be made one pixel wide again.
  float coverage = (textureLod(source_image, v_uv, 0.0).r - 0.5) * v_magnified + 0.5;
  out_color = vec4(v_color.rgb, v_color.a * saturate(coverage));
}
