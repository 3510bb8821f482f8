uniform vec4 u_pass_styles[96]; // radius, offset, a dash's length, and its period: negative for arrows
uniform float u_px_per_udeg;

attribute vec2 a_first;  // how far along the line the segment starts, and its length
attribute vec4 a_second; // the mitres of its ends

varying vec3 v_place; // along the segment, across it, and along the dashes
varying vec4 v_shape; // length, radius, dash, period
varying vec2 v_dashes; // where the segment starts and ends along the dashes

void main()
{
    vec4 pass_style = u_pass_styles[int(a_gate.w)];
    vec4 shift = a_second * vec4(1.0, -1.0, 1.0, -1.0) * (pass_style.y / 63.0);
    vec2 start = u_ground * a_place.xy + u_origin + u_turn * shift.xy;
    vec2 span = u_ground * a_place.zw + u_turn * (shift.zw - shift.xy);
    float size = max(length(span), 1e-6);
    vec2 ahead = span / size;

    // An arrow belongs to the segment that holds its middle, and may stick out of it.
    bool has_arrows = pass_style.w < 0.0;
    float before = has_arrows ? pass_style.z / 2.0 + 1.0 : pass_style.x * (1.0 - flag(16.0));
    float after = has_arrows ? before : pass_style.x * (1.0 - flag(32.0));
    float along = flag(4.0) > 0.0 ? size + after : -before;
    float across = (flag(8.0) * 2.0 - 1.0) * (pass_style.x + (has_arrows ? 1.0 : 0.0));

    float phase = mod(a_first.x * u_px_per_udeg, max(abs(pass_style.w), 1.0));
    float stretch = a_first.y * u_px_per_udeg;
    v_dashes = vec2(phase, phase + stretch);
    v_place = vec3(along, across, phase + along * stretch / size);
    v_shape = vec4(size, pass_style.x, pass_style.zw);
    put(start + ahead * along + vec2(-ahead.y, ahead.x) * across, true);
}
