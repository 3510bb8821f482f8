attribute vec4 a_first;  // texel, tangent
attribute vec3 a_second; // pixels to a texel, the halo's width, the least aspect
attribute vec4 a_third;  // the halo's colour, and 1 for a symbol that turns with the map

uniform vec4 u_to_texels;   // the turn and scale, and the shift, to the pixels of the patch's view
uniform vec2 u_patch_scale; // from those to its texture; 0 without a patch

varying vec2 v_patch;
varying vec4 v_field;
varying vec3 v_halo;

void main()
{
    vec2 anchor = u_ground * a_place.xy + u_origin;
    vec2 tangent = u_turn * a_first.zw;
    // Text turns round a little past the vertical, as in render/label_layout.c.
    float lean = 4.0 * tangent.x - tangent.y;
    v_field = vec4(a_first.xy / 1024.0, a_second.xy);
    v_patch = u_patch_scale == vec2(0.0) ? vec2(-1.0)
        : (mat2(u_to_texels.xy, -u_to_texels.y, u_to_texels.x) * anchor + u_to_texels.zw) * u_patch_scale;
    v_halo = a_third.rgb / 255.0;
    // A camera much nearer to a pole squeezes the ground, so that labels could collide. They are
    // hidden then.
    bool has_room = length(u_ground[0]) >= a_second.z * length(u_ground[1]);
    // An upright label is put on whole pixels, which keeps it sharp.
    if (a_first.zw == vec2(0.0))
        put(floor(anchor + 0.5) + (a_third.a > 0.5 ? u_turn * a_place.zw : a_place.zw), has_room);
    else
        put(anchor + u_turn * a_place.zw,
            has_room && (lean > 0.0 || (lean == 0.0 && tangent.y < 0.0)));
}
