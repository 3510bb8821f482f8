void main()
{
    gl_Position = a_place;
}
