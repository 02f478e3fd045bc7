// schedsim-NAME: the simulator of the one model whose tables it is linked with.
#include "runtime/driver/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

extern const Model schedc_model;

// Each write wakes whoever reads a pipe, and a full pipe stops its writer, so the usual sizes of
// 4 and 64 KiB are slow. Where there is no pipe, or the system refuses, the calls do nothing.
static void enlarge_buffers(void)
{
    enum { PIPE_BYTES = 256 << 10 };
    static char buffer[32 << 10];
    fcntl(STDIN_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_BYTES);
    if (!isatty(STDOUT_FILENO))
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); // so that a write past the limit is reported like any other
    enlarge_buffers();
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
