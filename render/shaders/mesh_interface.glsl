// What the two mesh shaders share. VARYING is `out` in one and `in` in the other.

// Filled by MeshPainter. From [4] on: two rows of a UV transform for each texture, with the UV set in the first w.
uniform vec4 material[16];
#define base_color material[0]
#define metallic_factor material[1].x
#define roughness_factor material[1].y
#define normal_scale material[1].z
#define occlusion_strength material[1].w
#define emissive_factor material[2].rgb
#define alpha_cutoff material[2].w
#define point_size material[3].x
#define handedness material[3].y
#define transmission_factor material[3].z
#define heeds_opacity material[3].w

// A MATTE surface is lit at its vertices. If nothing changes its colour between them, it is finished there too.
#if defined(MATTE) && !defined(COLOR_TEXTURE)
#define FINISHED_AT_VERTICES
#endif
#if defined(LIT) && !defined(MATTE)
#define LIT_AT_PIXELS
#endif

#if defined(MASKED) || defined(BLENDED) || !(defined(DEPTH_ONLY) || defined(FINISHED_AT_VERTICES))
#define COLORED
VARYING vec4 v_color;
#endif
#ifdef FOG
VARYING vec3 v_fog_color;
VARYING vec3 v_fog_path;  // From the eye, in units of the distance that halves what shows.
#endif
#ifdef LIT_AT_PIXELS
VARYING vec3 v_position;
VARYING vec3 v_normal;
#endif
#ifdef MATTE
VARYING vec3 v_in_sun;  // The light that arrives, or the finished colour.
#ifdef SUN_SHADOW
VARYING vec3 v_in_shade;
#endif

// What a rough dielectric gives back, with its faint highlight spread evenly.
vec3 matte(vec3 base, vec3 light) { return tone_map((base * 0.96 + 0.04) * light); }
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
#ifdef TRANSMISSION_TEXTURE
VARYING vec2 v_transmission_uv;
#endif
#if defined(SUN_SHADOW) && !defined(HIGH)
VARYING vec4 v_shadow;  // w: how far the shadow has faded
#endif
#ifdef DEPTH_CLAMP
// WebGL cannot clamp depth, so there it is kept from the clipper and written by hand.
VARYING float v_depth;
#endif
