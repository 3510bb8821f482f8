#version 120

uniform sampler2D u_texture; // the eight patterns, one under the other
uniform vec4 u_to_bits;      // scale and offset from a fragment to the pattern's bits

varying vec3 v_color;
varying float v_pattern;

void main()
{
    vec2 bit = mod(floor(gl_FragCoord.xy * u_to_bits.xy + u_to_bits.zw), 8.0) + 0.5;
    if (texture2D(u_texture, vec2(bit.x, bit.y + 8.0 * floor(v_pattern + 0.5)) / vec2(8.0, 64.0)).a < 0.5)
        discard;
    gl_FragColor = vec4(v_color, 1.0);
}
