uniform vec4 u_to_texels; // scale and offset from microdegrees to the texture

varying vec2 v_texel;

void main()
{
    v_texel = a_place.xy * u_to_texels.xy + u_to_texels.zw;
    put(u_ground * a_place.xy + u_origin, true);
}
