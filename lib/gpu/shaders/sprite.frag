#version 120

uniform sampler2D u_texture;
uniform sampler2D u_patch; // opaque where the labels are another map's
uniform float u_part; // up to 0 for pictures, 1 for shields, 2 for halos, 3 for glyphs

varying vec3 v_color;
varying vec2 v_patch;
varying vec4 v_field;
varying vec3 v_halo;

void main()
{
    if (v_patch.x > -0.5 && texture2D(u_patch, v_patch).a > 0.5)
        discard;
    vec4 texel = texture2D(u_texture, v_field.xy);
    // The field spans six texels to each side of the outline, and a halo must end within that.
    float inside_px = (texel.a - 0.5) * 12.0 * v_field.z;
    float halo_px = min(v_field.w, 5.9 * v_field.z - 0.5);
    if (u_part < 0.5)
        gl_FragColor = texel;
    else if (u_part < 1.5)
        gl_FragColor = vec4(v_color, 1.0);
    else if (u_part < 2.5)
        gl_FragColor = vec4(v_halo, 1.0) * clamp(inside_px + halo_px + 0.5, 0.0, 1.0);
    else
        gl_FragColor = vec4(v_color, 1.0) * clamp(inside_px + 0.6, 0.0, 1.0);
}
