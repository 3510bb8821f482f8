// Every vertex shader starts with this. Pixels count from the target's top left corner.
#version 120

uniform mat2 u_ground; // from microdegrees to pixels
uniform mat2 u_turn;   // the same turn alone, for pixels with north up and y down
uniform vec2 u_origin; // the scene's centre
uniform vec2 u_size;
uniform float u_scale_code;
uniform vec4 u_shown; // 1 or 0, by category

attribute vec4 a_place;
attribute vec4 a_color; // red, green, blue, flags
attribute vec4 a_gate;  // rank low and high, coarsest scale code, pass style

varying vec3 v_color;

// Bits are found by division, because GLSL 1.20 has no integer operations.
float flag(float bit)
{
    return mod(floor(a_color.a / bit), 2.0);
}

void put(vec2 px, bool is_wanted)
{
    float shown = dot(u_shown, vec4(equal(vec4(mod(a_color.a, 4.0)), vec4(0.0, 1.0, 2.0, 3.0))));
    float depth = 1.0 - (a_gate.x + 256.0 * a_gate.y + 1.0) / 8200.0;
    v_color = a_color.rgb / 255.0;
    gl_Position = is_wanted && shown > 0.0 && a_gate.z >= u_scale_code
        ? vec4(px / u_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), depth, 1.0)
        : vec4(2.0, 2.0, 2.0, 1.0);
}
