// Averages a square of texels. One linear sample would do that only for a factor of two.
#version 120

uniform sampler2D u_texture;
uniform vec4 u_to_texels; // the target's corner in the framebuffer, the factor, the texture's side

void main()
{
    vec2 first = floor(gl_FragCoord.xy - u_to_texels.xy) * u_to_texels.z + 0.5;
    vec4 sum = vec4(0.0);
    for (float y = 0.0; y < 4.0; y++) {
        for (float x = 0.0; x < 4.0; x++) {
            if (max(x, y) < u_to_texels.z)
                sum += texture2D(u_texture, (first + vec2(x, y)) / u_to_texels.w);
        }
    }
    gl_FragColor = sum / (u_to_texels.z * u_to_texels.z);
}
