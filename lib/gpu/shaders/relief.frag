#version 120

uniform sampler2D u_texture; // its alpha is 128 on flat ground, less in shadow and more in light
uniform float u_part;        // 0 for the shadow, which is multiplied in, and 1 for the light

varying vec3 v_color;
varying vec2 v_texel;

void main()
{
    float shade = (texture2D(u_texture, v_texel).a * 255.0 - 128.0) / 128.0;
    gl_FragColor = u_part < 0.5 ? vec4(mix(vec3(1.0), v_color, max(-shade, 0.0)), 1.0)
                                : vec4(v_color, 1.0) * max(shade, 0.0);
}
