#include "runtime/engine/run.h"

#include "runtime/engine/booking.h"
#include "runtime/engine/period.h"
#include "runtime/engine/scheduler.h"

// The steady state is estimated if it has not shown within all of these.
enum { SEARCH_OPS = 6000, SEARCH_ITERATIONS = 40, SEARCH_WINDOWS = 20 };

typedef struct {
    Simulation *sim;
    PeriodSearch *search;
    Period period; // no ops until it is found
    Index search_end;
    Cycle halfway_time; // of the bounded search, and how many ops had retired by then
    Index halfway_retired;
    bool seeks_steady_state, may_skip;
    bool failed; // nothing can ever happen again, or the booking is void
} Run;

// ---- The steady state ----

static void set_steady_state(Run *run, Cycle cycles, Index ops, bool estimated)
{
    uint64_t numerator = (uint64_t)cycles * run->sim->kernel.count,
             denominator = (uint64_t)MAX(ops, 1);
    uint64_t divisor = numerator;
    for (uint64_t rest = denominator; rest;) {
        uint64_t remainder = divisor % rest;
        divisor = rest;
        rest = remainder;
    }
    run->sim->results->steady_state =
        (SteadyState){numerator / divisor, denominator / divisor, estimated};
    run->seeks_steady_state = false;
}

// Without a period, the second half of the bounded search stands in for one.
static void update_steady_state(Run *run)
{
    const Pipeline *pipeline = &run->sim->pipeline;
    if (run->period.ops) {
        set_steady_state(run, run->period.cycles, run->period.ops, false);
    } else if (pipeline->next >= run->search_end) {
        set_steady_state(run, pipeline->now - run->halfway_time,
                         pipeline->oldest - run->halfway_retired, true);
    } else if (!run->halfway_time && pipeline->next >= run->search_end / 2) {
        run->halfway_time = pipeline->now;
        run->halfway_retired = pipeline->oldest;
    }
}

static void advance(Run *run, Index stop)
{
    Simulation *sim = run->sim;
    run->failed = run->failed || !(sim->calendar ? book_until(sim, stop) : run_until(sim, stop));
}

// Takes samples for as long as the period is of use, but none that is due past this op.
static void search_up_to(Run *run, Index limit)
{
    while ((run->may_skip || run->seeks_steady_state) && !run->period.ops &&
           run->search->due <= limit) {
        advance(run, run->search->due);
        if (run->failed)
            return;
        take_sample(run->search, run->sim, &run->period);
        if (run->seeks_steady_state)
            update_steady_state(run);
    }
}

// Goes on as if the stream had no end.
static void finish_search(Run *run)
{
    run->sim->end = NEVER;
    run->may_skip = false;
    search_up_to(run, NEVER);
}

// ---- The totals ----

// How far past the op that is next the pipeline can have looked.
static Index lookahead(const Simulation *sim)
{
    return sim->burst + (Index)sim->options->micro_op_queue_size * sim->burst;
}

// Simulates one period, and adds to every tally what that added, so many more times.
static void extend_tallies(Run *run, uint64_t periods)
{
    Simulation *sim = run->sim;
    const Tally *tallies = sim->tallies.items;
    const uint64_t **before = arena_reserve(sim->arena, sim->tallies.count, sizeof *before);
    for (size_t i = 0; i < sim->tallies.count; i++)
        before[i] = arena_copy(sim->arena, tallies[i].counters, tallies[i].count, sizeof **before);
    run_until(sim, sim->pipeline.next + run->period.ops);
    for (size_t i = 0; i < sim->tallies.count; i++)
        for (size_t n = 0; n < tallies[i].count; n++)
            tallies[i].counters[n] += periods * (tallies[i].counters[n] - before[i][n]);
}

// Shortens the stream by whole periods, and returns the cycles that they would have taken.
static uint64_t skip_periods(Run *run)
{
    Simulation *sim = run->sim;
    Index kept = MAX(sim->pipeline.next, sim->pipeline.delivered);
    if (sim->tallies.count)
        kept += run->period.ops;
    if (sim->timeline_end > sim->pipeline.oldest)
        kept = MAX(kept, sim->timeline_end + sim->window + lookahead(sim));
    Index periods = MAX(sim->end - kept - 1, 0) / run->period.ops;
    if (periods && sim->tallies.count)
        extend_tallies(run, (uint64_t)periods);
    sim->end -= periods * run->period.ops;
    return (uint64_t)periods * (uint64_t)run->period.cycles;
}

static Index stream_length(const Simulation *sim)
{
    return (Index)(sim->options->iterations * sim->kernel.count);
}

// The end is simulated for real, since the last ops meet no younger ones.
static void run_iterations(Run *run)
{
    Simulation *sim = run->sim;
    sim->end = stream_length(sim);
    search_up_to(run, sim->end - lookahead(sim) - 1);
    uint64_t skipped = run->period.ops && run->may_skip ? skip_periods(run) : 0;
    advance(run, NEVER);
    sim->results->cycles = (uint64_t)sim->pipeline.now + skipped;
}

// A booked op's times do not depend on those after it. So the stream need not end, and the last op
// retires a number of periods after one that is already known.
static void run_booked_iterations(Run *run)
{
    Simulation *sim = run->sim;
    Index last = stream_length(sim) - 1, periods = 0;
    search_up_to(run, last + run->search->stride);
    if (run->period.ops && run->may_skip) {
        Index known = sim->pipeline.next - MIN(run->period.ops, HINDSIGHT_OPS);
        periods = MAX(last - known, 0) / run->period.ops;
    }
    last -= periods * run->period.ops;
    advance(run, last + 1);
    if (run->failed)
        return;
    Cycle retired = entry_at(sim, last)->retired + periods * run->period.cycles;
    sim->results->cycles = (uint64_t)retired + 1;
    finish_search(run);
}

// ---- A run ----

static Index search_end(const Simulation *sim)
{
    Index ops = MAX(SEARCH_OPS, (Index)SEARCH_ITERATIONS * sim->kernel.count);
    return MAX(ops, (Index)SEARCH_WINDOWS * sim->machine->settings.reorder_buffer_size);
}

static bool run_with(Simulation *sim, void (*start)(Simulation *), void (*run_totals)(Run *))
{
    unsigned wanted = sim->options->wanted;
    PeriodSearch search;
    Run run = {
        .search = &search,
        .sim = sim,
        .search_end = search_end(sim),
        .seeks_steady_state =
            wanted & WANT_STEADY_STATE && !sim->observed && !sim->results->steady_state.iterations,
        // The critical sequence depends on history, which the state does not hold.
        .may_skip = sim->options->fast_forward && !(wanted & WANT_BOTTLENECKS),
    };
    empty_pipeline(sim);
    start(sim);
    period_search_start(&search, sim);
    if (wanted & ~(unsigned)WANT_STEADY_STATE || sim->timeline_end)
        run_totals(&run);
    else
        finish_search(&run);
    return !run.failed;
}

bool run_kernel(Simulation *sim)
{
    if (can_book(sim) && run_with(sim, booking_start, run_booked_iterations))
        return true;
    sim->calendar = NULL;
    return run_with(sim, scheduler_start, run_iterations);
}
