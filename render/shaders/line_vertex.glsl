layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_color;
out vec4 v_color;

uniform mat4 view_projection;

void main() {
  vec3 position = a_position - frame.eye.xyz;
  // A little nearer than it is, so that it shows on the surface that it outlines.
  position -= 0.002 * mix(frame.forward.xyz * dot(position, frame.forward.xyz), position, frame.eye.w);
  gl_Position = view_projection * vec4(position, 1.0);
  v_color = vec4(for_target(a_color.rgb), a_color.a);
}
