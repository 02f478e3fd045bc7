#include "runtime/engine/hindsight.h"

static bool can_look_back(const Simulation *sim, Moment then)
{
    const Settings *settings = &sim->machine->settings;
    return !sim->elaborate && !sim->links_outlast && !settings->dispatch_in_order &&
           !settings->dispatch_binds_ports && sim->pipeline.renaming_settled &&
           sim->pipeline.next - then.oldest + sim->history <= sim->ring_mask;
}

// The cycles that the op still needed at that time before it could retire and delay no other, or
// NEVER if it had not issued.
static Cycle progress_at(const Simulation *sim, const Entry *entry, Cycle time)
{
    if (entry->executed - entry->plan->latency >= time)
        return NEVER;
    return MAX(entry->executed + sim->longest_wait + 1 - time, 0);
}

Likeness compare_in_hindsight(const Simulation *sim, Moment then)
{
    if (!can_look_back(sim, then))
        return STATE_UNKNOWN;
    // The first ops have links of their own.
    Index first = then.oldest - sim->history;
    if (first < sim->pipeline.settled_from)
        return STATE_DIFFERENT;
    Index distance = sim->pipeline.next - then.next;
    Cycle cycles = sim->pipeline.now - then.time;
    for (Index i = first; i < then.next; i++) {
        const Entry *earlier = entry_at(sim, i), *later = entry_at(sim, i + distance);
        if (earlier->executed + cycles != later->executed &&
            progress_at(sim, earlier, then.time) != progress_at(sim, later, sim->pipeline.now))
            return STATE_DIFFERENT;
    }
    return STATE_SAME;
}
