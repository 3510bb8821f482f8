#include "host/os/cli.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/os/temporary.h"
#include "obc/base.h"

static bool reject_option(const obc_program *program, const char *argument, GError **error)
{
    if (!g_str_has_prefix(argument, "--") || (optopt > 0 && !strchr(argument, '=')))
        return obc_misuse(error, "unknown option -%c", optopt);

    g_autofree char *name = g_strndup(argument + 2, strcspn(argument + 2, "="));
    if (optopt > 0)
        return obc_misuse(error, "--%s takes no value", name);

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const struct option *option = program->options; option->name; option++)
        g_ptr_array_add(names, (void *)option->name);
    g_ptr_array_add(names, NULL);
    const char *nearest = obc_nearest_word(name, (const char *const *)names->pdata);
    if (nearest)
        return obc_misuse(error, "unknown option --%s; did you mean --%s?", name, nearest);
    return obc_misuse(error, "unknown option --%s", name);
}

/* If one of these were closed, the next file to be opened would get its number, and our messages
 * with it. Each is opened in the wrong direction, so that using it still fails. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = 0; descriptor <= 2; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == 0 ? O_WRONLY : O_RDONLY);
    }
}

bool obc_cli_parse(const obc_program *program, int argc, char **argv, void *context,
                   obc_arguments *arguments, GError **error)
{
    reserve_standard_descriptors();
    g_set_prgname(program->name);
    obc_temporary_guard_signals();

    g_autofree char *short_options = g_strconcat(":hVqj:", program->short_options, NULL);
    int64_t jobs = MIN(g_get_num_processors(), OBC_MAX_JOBS);
    for (int code = 0; !*error && code != -1;) {
        code = getopt_long(argc, argv, short_options, program->options, NULL);
        switch (code) {
        case -1:
            break;
        case 'h':
            fputs(program->help, stdout);
            exit(obc_cli_finish(NULL));
        case 'V':
            printf("%s %s\n", program->name, OBC_VERSION);
            exit(obc_cli_finish(NULL));
        case 'q':
            obc_set_quiet(true);
            break;
        case 'j':
            obc_cli_integer("-j", optarg, 1, OBC_MAX_JOBS, &jobs, error);
            break;
        case ':':
            return obc_misuse(error, "%s needs a value", argv[optind - 1]);
        case '?':
            return reject_option(program, argv[optind - 1], error);
        default:
            program->take_option(context, code, optarg, error);
        }
    }
    *arguments = (obc_arguments){(uint32_t)jobs, argv + optind, (size_t)(argc - optind)};
    return !*error;
}

bool obc_parse_numbers(const char *text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(numbers[i]))
            return false;
        end += strspn(end, " \t");
        if (*end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

bool obc_cli_one_file(const char *option, const char *text, const char **path, GError **error)
{
    if (*path && !g_str_equal(*path, text))
        return obc_misuse(error, "%s takes one file, not both %s and %s", option, *path, text);
    *path = text;
    return true;
}

bool obc_cli_integer(const char *option, const char *text, int64_t min, int64_t max, int64_t *value,
                     GError **error)
{
    gint64 parsed = 0;
    if (!g_ascii_string_to_signed(text, 10, min, max, &parsed, NULL))
        return obc_misuse(error, "%s takes a whole number from %jd to %jd, not \"%s\"", option,
                          (intmax_t)min, (intmax_t)max, text);
    *value = parsed;
    return true;
}

bool obc_cli_number(const char *option, const char *text, double min, double max, double *value,
                    GError **error)
{
    if (!obc_parse_numbers(text, value, 1) || *value < min || *value > max)
        return obc_misuse(error, "%s takes a number from %.7g to %.7g%s, not \"%s\"", option, min,
                          max, strchr(text, ',') ? ", with a decimal point" : "", text);
    return true;
}

int obc_cli_finish(GError *error)
{
    obc_flush_stdout(&error);
    obc_show_status("");
    if (!error)
        return EXIT_SUCCESS;
    obc_print_error(error);
    const int status = error->code == OBC_MISUSED ? 2 : EXIT_FAILURE;
    g_error_free(error);
    return status;
}
