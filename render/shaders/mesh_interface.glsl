// What the two mesh shaders share. VARYING is `out` in one and `in` in the other.

// Filled by MeshPainter. From [4] on: two rows of a UV transform for each texture, with the UV set in the first w.
uniform vec4 material[14];
#define base_color material[0]
#define metallic_factor material[1].x
#define roughness_factor material[1].y
#define normal_scale material[1].z
#define occlusion_strength material[1].w
#define emissive_factor material[2].rgb
#define alpha_cutoff material[2].w
#define point_size material[3].x
#define handedness material[3].y

#if !defined(DEPTH_ONLY) || defined(MASKED)
#define COLORED
VARYING vec4 v_color;
#endif
#if defined(LIT) || defined(FOG)
VARYING vec3 v_position;
#endif
#ifdef LIT
VARYING vec3 v_normal;
#endif
#ifdef COLOR_TEXTURE
VARYING vec2 v_color_uv;
#endif
#ifdef METALLIC_ROUGHNESS_TEXTURE
VARYING vec2 v_metallic_roughness_uv;
#endif
#ifdef NORMAL_TEXTURE
VARYING vec2 v_normal_uv;
VARYING vec4 v_tangent;
#endif
#ifdef OCCLUSION_TEXTURE
VARYING vec2 v_occlusion_uv;
#endif
#ifdef EMISSIVE_TEXTURE
VARYING vec2 v_emissive_uv;
#endif
#if defined(SUN_SHADOW) && !defined(HIGH)
VARYING vec4 v_shadow;  // w: how far the shadow has faded
#endif
