varying float v_pattern;

void main()
{
    v_pattern = a_gate.w;
    put(u_ground * a_place.xy + u_origin, true);
}
