/* mk/flash.sh, with stand-ins for the tools that log how they were called. */
#include "support/harness.h"

#define FLASH "PATH=$PWD/tools sh \"$ROOT\"/mk/flash.sh fw.elf fw.hex"

/* Each fails as many times as the file "failures" says. */
static void install(const char *tools, int failures)
{
    const char *script =
        "#!/bin/sh\n"
        "echo \"${0##*/} $*\" >>log\n"
        "[ \"$1\" != commander ] || { eval \"set -- $5\"; cp rram \"$4\"; }\n"
        "read -r left <failures; echo $((left - 1)) >failures; [ \"$left\" -le 0 ]\n";
    write_bytes("stand-in", script, strlen(script));
    run(format(
        "mkdir tools && echo %d >failures && echo image | tee fw.bin rram && "
        "for t in sh tr cat mktemp rm wc cmp cp dirname; do ln -s $(command -v $t) tools; done && "
        "for t in %s; do install stand-in tools/$t; done",
        failures, tools));
}

static const struct {
    const char *installed;
    const char *flasher;
    const char *call;
} TOOLS[] = {
    {"JLinkExe pyocd nrfutil probe-rs", "", "verify=VERIFY_READ"},
    {"JLinkExe pyocd probe-rs", "", "JLinkExe -device nRF54LM20A_M33"},
    {"pyocd probe-rs", "",
     "probe-rs download --chip nRF54LM20A --verify --disable-double-buffering fw.elf\nprobe-rs "
     "reset"},
    {"pyocd", "", "pyocd commander"},
    {"JLinkExe nrfutil", "J-Link", "JLinkExe -device"},
};

TEST_EACH(flash_takes_the_first_tool_or_the_one_named, TOOLS)
{
    install(TOOLS[_i].installed, 0);
    assert_has(run(format("FLASHER=%s " FLASH, TOOLS[_i].flasher)), "Flashed and verified");
    assert_has(run("cat log"), TOOLS[_i].call);
}

TEST(flash_tries_twice_and_no_more)
{
    install("nrfutil", 3);
    ck_assert_int_eq(shell(FLASH).status, 1);
    ck_assert_str_eq(run("wc -l <log"), "2\n");
    assert_has(run(FLASH), "Flashed and verified");
}

static const struct {
    const char *tool;
    const char *known_fault;
} FAILING[] = {
    {"probe-rs", "probe-rs/issues/3775"}, {"pyocd", "pyOCD/issues/2016"}, {"nrfutil", NULL}};

TEST_EACH(flash_names_the_known_fault_of_the_tool_that_failed, FAILING)
{
    install(FAILING[_i].tool, 9);
    const result got = shell(FLASH);
    ck_assert_int_eq(got.status, 1);
    if (FAILING[_i].known_fault)
        assert_has(got.err, FAILING[_i].known_fault);
    else
        ck_assert_ptr_null(strstr(got.err, "issues"));
}

TEST(flash_fails_if_what_is_read_back_differs)
{
    install("pyocd", 0);
    run("echo imagf >rram");
    assert_has(shell(FLASH).err, "Could not flash");
}

TEST(flash_without_a_tool_says_how_to_get_one)
{
    install("", 0);
    const result got = shell(FLASH);
    ck_assert_int_eq(got.status, 1);
    assert_has(got.err, "https://probe.rs");
    refuse(2, "must be nrfutil, jlink, probe-rs or pyocd", "FLASHER=openocd " FLASH);
}
