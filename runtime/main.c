// schedsim-NAME: the simulator of the one model whose tables it is linked with.
#include "runtime/driver/run.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

extern const Model schedc_model;

// Each write wakes whoever reads a pipe, so the usual 4 KiB at a time is slow.
static void enlarge_output_buffer(void)
{
    static char buffer[32 << 10];
    if (!isatty(STDOUT_FILENO))
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); // so that a write past the limit is reported like any other
    enlarge_output_buffer();
    Arena arena = {0};
    Diagnostics diagnostics = diagnostics_on_stderr();
    RunOptions options = run_defaults();
    CommandLine line = {
        .name = program_invocation_short_name,
        .synopsis = "[options] [FILE...]",
        .purpose =
            "Simulates each marked region or innermost loop on the model that is built in.\n"
            "FILE is assembly, a listing, an ELF file or a folder; standard input if absent.",
    };
    add_run_options(&arena, &line, &options);
    int status;
    if (parse_run_options(&arena, &line, &options, argc, argv, &status, &diagnostics))
        status = run_simulator(&schedc_model, &options, line.operands.items, line.operands.count,
                               &diagnostics);
    arena_free(&arena);
    return status;
}
