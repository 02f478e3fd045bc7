// Runs a region. While the stream lasts, the run is also a search for the period, which gives
// the steady state and lets whole periods be skipped. The end is always simulated for real,
// since the last ops meet no younger ones.
#include "runtime/engine/simulate.h"

#include "runtime/engine/booking.h"
#include "runtime/engine/observers/observers.h"
#include "runtime/engine/period.h"
#include "runtime/engine/renamer.h"
#include "runtime/engine/scheduler.h"

// The steady state is estimated if it has not shown within all of these.
enum { SEARCH_OPS = 6000, SEARCH_ITERATIONS = 40, SEARCH_WINDOWS = 20 };
enum { DEFAULT_ITERATIONS = 100, DEFAULT_CALL_LATENCY = 100, MAX_WIDTH = 1024 };
enum { MAX_TIMELINE_OPS = 10000000 };

typedef struct {
    Simulation sim;
    PeriodSearch search;
    Period period; // no ops until it is found
    Index search_end;
    Cycle halfway_time; // of the bounded search, and how many ops had retired by then
    Index halfway_retired;
    bool stuck;
} Run;

SimulationOptions simulation_defaults(void)
{
    return (SimulationOptions){.iterations = DEFAULT_ITERATIONS,
                               .fast_forward = true,
                               .call_latency = DEFAULT_CALL_LATENCY};
}

// ---- The steady state ----

static bool seeks_steady_state(const Run *run)
{
    return run->sim.options->wanted & WANT_STEADY_STATE &&
           !run->sim.results->steady_state.iterations;
}

static void set_steady_state(Run *run, Cycle cycles, Index ops, bool estimated)
{
    uint64_t numerator = (uint64_t)cycles * run->sim.kernel.count,
             denominator = (uint64_t)MAX(ops, 1);
    uint64_t divisor = numerator;
    for (uint64_t rest = denominator; rest;) {
        uint64_t remainder = divisor % rest;
        divisor = rest;
        rest = remainder;
    }
    run->sim.results->steady_state =
        (SteadyState){numerator / divisor, denominator / divisor, estimated};
}

// Without a period, the second half of the bounded search stands in for one.
static void update_steady_state(Run *run)
{
    const Pipeline *pipeline = &run->sim.pipeline;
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
    Simulation *sim = &run->sim;
    run->stuck = run->stuck || !(sim->calendar ? book_until(sim, stop) : run_until(sim, stop));
}

static void run_to_next_sample(Run *run)
{
    advance(run, run->search.due);
    take_sample(&run->search, &run->sim, &run->period);
    if (seeks_steady_state(run))
        update_steady_state(run);
}

// Goes on as if the stream had no end.
static void finish_search(Run *run)
{
    Simulation *sim = &run->sim;
    sim->end = NEVER;
    sim->observed = sim->observed_each_cycle = false;
    while (seeks_steady_state(run) && !run->stuck)
        run_to_next_sample(run);
}

// The same, and then back to where it was.
static void finish_search_aside(Run *run)
{
    Simulation *sim = &run->sim;
    void **copies = arena_reserve(sim->arena, sim->extents.count, sizeof *copies);
    const Extent *extents = sim->extents.items;
    for (size_t i = 0; i < sim->extents.count; i++)
        copies[i] = arena_copy(sim->arena, extents[i].start, 1, extents[i].size);
    Simulation saved = *sim;
    finish_search(run);
    *sim = saved;
    for (size_t i = 0; i < sim->extents.count; i++)
        memcpy(extents[i].start, copies[i], extents[i].size);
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
    Simulation *sim = &run->sim;
    const Extent *tallies = sim->tallies.items;
    const uint64_t **before = arena_reserve(sim->arena, sim->tallies.count, sizeof *before);
    for (size_t i = 0; i < sim->tallies.count; i++)
        before[i] = arena_copy(sim->arena, tallies[i].start, 1, tallies[i].size);
    run_until(sim, sim->pipeline.next + run->period.ops);
    for (size_t i = 0; i < sim->tallies.count; i++) {
        uint64_t *tally = tallies[i].start;
        for (size_t n = 0; n < tallies[i].size / sizeof *tally; n++)
            tally[n] += periods * (tally[n] - before[i][n]);
    }
}

// Shortens the stream by whole periods, and returns the cycles that they would have taken.
static uint64_t skip_periods(Run *run)
{
    Simulation *sim = &run->sim;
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

// The critical sequence depends on history, which the state does not hold.
static bool may_skip(const Simulation *sim)
{
    return sim->options->fast_forward && !(sim->options->wanted & WANT_BOTTLENECKS);
}

static void search_within_stream(Run *run)
{
    Simulation *sim = &run->sim;
    while ((may_skip(sim) || seeks_steady_state(run)) && !run->period.ops && !run->stuck &&
           run->search.due + lookahead(sim) < sim->end)
        run_to_next_sample(run);
}

// The pressure on each unit repeats only when every rotation does too.
static void search_with_all_rotations(Run *run)
{
    run->sim.describes_counted = true;
    run->period = (Period){0};
    period_search_start(&run->search, &run->sim);
    search_within_stream(run);
}

static void run_iterations(Run *run)
{
    Simulation *sim = &run->sim;
    sim->end = (Index)(sim->options->iterations * sim->kernel.count);
    search_within_stream(run);
    if (run->period.ops && may_skip(sim) && sim->results->pressure && sim->counters.covered.units)
        search_with_all_rotations(run);
    uint64_t skipped = run->period.ops && may_skip(sim) ? skip_periods(run) : 0;
    if (seeks_steady_state(run))
        finish_search_aside(run);
    advance(run, NEVER);
    sim->results->cycles = (uint64_t)sim->pipeline.now + skipped;
}

// A booked op's times do not depend on those after it, so the stream need not end, and the last
// op retires a number of periods after one that is already known.
static void run_booked_iterations(Run *run)
{
    Simulation *sim = &run->sim;
    Index last = (Index)(sim->options->iterations * sim->kernel.count) - 1, periods = 0;
    while ((may_skip(sim) || seeks_steady_state(run)) && !run->period.ops && !run->stuck &&
           sim->pipeline.next <= last)
        run_to_next_sample(run);
    if (run->period.ops && may_skip(sim)) {
        Index known = sim->pipeline.next - MIN(run->period.ops, HINDSIGHT_OPS);
        periods = MAX(last - known, 0) / run->period.ops;
    }
    last -= periods * run->period.ops;
    advance(run, last + 1);
    sim->results->cycles =
        (uint64_t)(entry_at(sim, last)->retired + 1 + periods * run->period.cycles);
    finish_search(run);
}

// ---- Around a run ----

// No total may pass 64 bits: not even a sum, over all cycles, of a full window.
static bool totals_fit(const Simulation *sim)
{
    uint64_t cycles = 0;
    for (const Op *op = sim->kernel.ops; op < sim->kernel.ops + sim->kernel.count; op++) {
        cycles += 2ULL + op->latency + op->uops + sim->longest_wait;
        for (unsigned i = 0; i < op->demand->use_count; i++)
            cycles += op->demand->uses[i].cycles;
    }
    double occupancy = sim->options->wanted & WANT_STATISTICS ? sim->window : 1;
    return (double)cycles * occupancy * (double)sim->options->iterations < (double)INT64_MAX / 2;
}

static bool within_limits(const Simulation *sim, const Region *region, Diagnostics *diagnostics)
{
    const SimulationOptions *options = sim->options;
    if (!totals_fit(sim))
        report_error(diagnostics, region->span, "too many iterations for totals of 64 bits");
    else if (MIN(options->timeline_iterations, options->iterations) * sim->kernel.count >
             MAX_TIMELINE_OPS)
        report_error(diagnostics, region->span, "the timeline is over the limit of %d rows",
                     MAX_TIMELINE_OPS);
    else
        return true;
    return false;
}

static void report_stuck(const Simulation *sim, const Region *region, Diagnostics *diagnostics)
{
    const Pipeline *pipeline = &sim->pipeline;
    const Op *op = pipeline->oldest < pipeline->next ? entry_at(sim, pipeline->oldest)->plan->op
                                                     : pipeline->next_plan->op;
    const Instruction *instruction = &region->instructions[op->instruction];
    report_error(diagnostics, instruction->span, "'%s' can never issue on %s", instruction->text,
                 sim->machine->name);
    for (unsigned i = 0; i < op->demand->use_count; i++)
        report_note(diagnostics, NOWHERE, "it waits for %s",
                    sim->machine->resources[op->demand->uses[i].resource].name);
}

static bool prepare(Simulation *sim, const Model *model, const Region *region,
                    Diagnostics *diagnostics)
{
    const Settings *settings = &model->machine->settings;
    Results *results = sim->results;
    uint32_t width = sim->options->dispatch_width;
    results->dispatch_width = width ? width : settings->dispatch_width;
    sim->width = settings->dispatch_in_order ? settings->dispatch_width : results->dispatch_width;
    sim->width = sim->width ? MIN(sim->width, MAX_WIDTH) : MAX_WIDTH;
    if (!region->count) {
        report_error(diagnostics, region->span, "no instructions to simulate");
        return false;
    }
    if (!lower_region(sim->arena, model, region, sim->options, &sim->kernel, diagnostics))
        return false;
    for (uint32_t i = 0; i < sim->kernel.count; i++)
        results->uops_per_iteration += sim->kernel.ops[i].dispatch_slots;
    return simulation_start(sim, diagnostics) && within_limits(sim, region, diagnostics);
}

static void execute(Run *run, void (*start)(Simulation *), void (*run_totals)(Run *))
{
    Simulation *sim = &run->sim;
    empty_pipeline(sim);
    start(sim);
    period_search_start(&run->search, sim);
    run->period = (Period){0};
    run->halfway_time = run->halfway_retired = 0;
    run->stuck = false;
    sim->results->steady_state = (SteadyState){0};
    if (sim->options->wanted & ~(unsigned)WANT_STEADY_STATE || sim->timeline_end)
        run_totals(run);
    else
        finish_search(run);
}

static bool run_booked(Run *run)
{
    if (!can_book(&run->sim))
        return false;
    execute(run, booking_start, run_booked_iterations);
    run->sim.calendar = NULL;
    return !run->stuck;
}

bool simulate(Arena *arena, const Model *model, const Region *region,
              const SimulationOptions *options, Results *results, Diagnostics *diagnostics)
{
    *results = (Results){.iterations = options->iterations};
    Run run = {.sim = {.isa = model->isa,
                       .machine = model->machine,
                       .options = options,
                       .arena = arena,
                       .results = results}};
    Simulation *sim = &run.sim;
    if (!prepare(sim, model, region, diagnostics))
        return false;
    rename_in_advance(sim);
    observers_start(sim, region->count);
    run.search_end = MAX(SEARCH_OPS, (Index)SEARCH_ITERATIONS * sim->kernel.count);
    run.search_end =
        MAX(run.search_end, (Index)SEARCH_WINDOWS * model->machine->settings.reorder_buffer_size);
    if (!run_booked(&run))
        execute(&run, scheduler_start, run_iterations);
    if (run.stuck) {
        report_stuck(sim, region, diagnostics);
        return false;
    }
    observers_finish(sim);
    return true;
}
