#include "gpu/programs.h"

#include "gpu/atlas.h"
#include "gpu/distance_field.h"
#include "gpu/mesh.h"

_Static_assert(OBC_GL_BLOCK_PASS_STYLES == 96 && OBC_GL_MITRE_UNIT == 63 &&
                   OBC_GL_PAGE_PX == 1024 && OBC_GL_FIELD_SPREAD == 6 && OBC_PATTERN_COUNT == 8 &&
                   OBC_GL_MAX_SUPERSAMPLE == 4,
               "the shaders have these numbers too");

/* The build compiles the files in shaders/ into these two lists, which each end with NULL. */
extern const char *const OBC_GL_SHADER_NAMES[];
extern const char *const OBC_GL_SHADER_TEXTS[];

static const char *text_of(const char *file)
{
    size_t index = 0;
    while (!g_str_equal(OBC_GL_SHADER_NAMES[index], file))
        index++;
    return OBC_GL_SHADER_TEXTS[index];
}

static bool fail(obc_gl_message *error, const char *what, const char *file, char *log)
{
    g_snprintf(error->text, sizeof error->text, "the OpenGL driver cannot %s the shader %s: %s",
               what, file, g_strstrip(g_strdelimit(log, "\r\n", ' ')));
    return false;
}

static bool attach(GLuint program, GLenum stage, const char *file, obc_gl_message *error)
{
    const char *const texts[] = {stage == GL_VERTEX_SHADER ? text_of("common.vert") : "",
                                 text_of(file)};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(texts), texts, NULL);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    char log[OBC_GL_MESSAGE_BYTES] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || fail(error, "compile", file, log);
}

bool obc_gl_program_make(obc_gl_program *program, obc_gl_program_id id, obc_gl_message *error)
{
    static const char *const files[OBC_GL_PROGRAM_COUNT][2] = {
        {"fill.vert", "fill.frag"},     {"fill.vert", "pattern.frag"},
        {"relief.vert", "relief.frag"}, {"stroke.vert", "stroke.frag"},
        {"sprite.vert", "sprite.frag"}, {"shrink.vert", "shrink.frag"},
    };
    static const char *const attributes[OBC_GL_A_COUNT] = {"a_place", "a_color",  "a_gate",
                                                           "a_first", "a_second", "a_third"};
    static const char *const uniforms[OBC_GL_U_COUNT] = {
        "u_ground",    "u_turn",    "u_origin",      "u_size",        "u_scale_code",
        "u_shown",     "u_to_bits", "u_pass_styles", "u_px_per_udeg", "u_part",
        "u_to_texels", "u_patch",   "u_patch_scale"};
    program->name = glCreateProgram();
    if (!attach(program->name, GL_VERTEX_SHADER, files[id][0], error) ||
        !attach(program->name, GL_FRAGMENT_SHADER, files[id][1], error))
        return false;
    for (GLuint i = 0; i < OBC_GL_A_COUNT; i++)
        glBindAttribLocation(program->name, i, attributes[i]);
    glLinkProgram(program->name);
    GLint is_linked = GL_FALSE;
    char log[OBC_GL_MESSAGE_BYTES] = "";
    glGetProgramiv(program->name, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program->name, sizeof log, NULL, log);
    for (size_t i = 0; is_linked && i < OBC_GL_U_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(program->name, uniforms[i]);
    return is_linked || fail(error, "link", files[id][1], log);
}
