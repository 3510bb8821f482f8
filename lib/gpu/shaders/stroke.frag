#version 120

varying vec3 v_color;
varying vec3 v_place;
varying vec4 v_shape;
varying vec2 v_dashes;

bool is_in_arrow(float radius, float size, float period)
{
    float middle = (floor(v_place.z / period) + 0.5) * period;
    vec2 from_tip = vec2(middle + size / 2.0 - v_place.z, abs(v_place.y));
    vec2 barb = vec2(1.5, 1.0) * radius;
    float stem = distance(from_tip, vec2(clamp(from_tip.x, 0.0, size), 0.0));
    float head = distance(from_tip, barb * clamp(dot(from_tip, barb) / dot(barb, barb), 0.0, 1.0));
    return middle >= v_dashes.x && middle < v_dashes.y && min(stem, head) < max(radius / 4.0, 0.5);
}

void main()
{
    vec2 from_line = vec2(v_place.x - clamp(v_place.x, 0.0, v_shape.x), v_place.y);
    bool is_inked = dot(from_line, from_line) <= v_shape.y * v_shape.y;
    if (v_shape.w < -0.5)
        is_inked = is_in_arrow(v_shape.y, v_shape.z, -v_shape.w);
    else if (v_shape.w > 0.5)
        is_inked = is_inked && mod(v_place.z, v_shape.w) < v_shape.z;
    if (!is_inked)
        discard;
    gl_FragColor = vec4(v_color, 1.0);
}
