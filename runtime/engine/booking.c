#define PLAIN_RUN 1
#include "runtime/engine/booking.h"

#include "runtime/engine/dispatch.h"

#include <limits.h>

enum { CALENDAR_CYCLES = 2048, OPENED_AT_ONCE = 32 };

// What has been booked for one cycle.
typedef struct {
    Bank freed;
    Counts left;
} Bookings;

typedef struct {
    Cycle from, to;
} Stretch;

struct Calendar {
    Bookings cycles[CALENDAR_CYCLES];   // a ring
    Stretch exhausted[sizeof(Counts)];  // for each counter, the latest cycles found without it
    Cycle retiring;                     // the cycle in which the latest op does
    int64_t retire_slots, retire_width; // that are used in it, and that it has
    Cycle reach;                        // how long after that, or after now, the next op can retire
    Cycle opened, horizon;              // the first cycle that is not open, and `reach` before that
    bool is_void;
};

HOT Bookings *bookings_at(Calendar *calendar, Cycle time)
{
    return &calendar->cycles[time & (CALENDAR_CYCLES - 1)];
}

// The ring is too short for long chains of slow ops, and a stuck run is not diagnosed here.
static __attribute__((noinline)) void open_cycles(const Simulation *sim, Calendar *calendar)
{
    Cycle now = sim->pipeline.now;
    calendar->horizon = MAX(calendar->retiring, now) + OPENED_AT_ONCE;
    Cycle end = calendar->horizon + calendar->reach;
    calendar->is_void |= end - MIN(calendar->retiring, now) > CALENDAR_CYCLES;
    for (Cycle time = calendar->opened; time < end; time++)
        *bookings_at(calendar, time) = (Bookings){.left = sim->counters.full};
    calendar->opened = end;
}

// ---- Overtaking ----

// Whether the op would go before an older one that was booked while it waited, and that either
// shares a counter with it or may wake an op that does.
static COLD bool overtakes(const Simulation *sim, const Entry *entry)
{
    Cycle from = MAX(entry->ready, sim->pipeline.now + 1);
    Index index = entry_index(entry);
    Index first = MAX((entry->priority >> USER_BITS) + 1, MAX(sim->pipeline.next - sim->window, 0));
    bool contends = false;
    while (--index >= first && from < entry->issued) {
        const Entry *older = entry_at(sim, index);
        if (older->issued < from || older->issued >= entry->issued)
            continue;
        contends |= (older->plan->counts & entry->plan->counts) != 0;
        if (contends && older->priority > entry->priority)
            return true;
    }
    return false;
}

// ---- Booking an op ----

HOT Cycle operands_ready(Simulation *sim, const Plan *plan, Cycle earliest)
{
    for (const Link *link = plan->links; link != plan->links_end; link++) {
        Entry *producer = entry_at(sim, sim->pipeline.next - link->distance);
        earliest = MAX(earliest, producer->issued + link->delay);
        producer->priority -= link->promotion;
        if (UNLIKELY(producer->priority < producer->harmless_priority))
            sim->calendar->is_void |= overtakes(sim, producer);
    }
    return earliest;
}

static Cycle first_with_room(Calendar *calendar, Cycle time, Counts counts)
{
    for (Counts short_of; (short_of = shortage(bookings_at(calendar, time)->left, counts));) {
        Stretch *exhausted = &calendar->exhausted[lowest_bit(short_of) / CHAR_BIT];
        if (time < exhausted->from || time > exhausted->to)
            *exhausted = (Stretch){time, time};
        time = exhausted->to = MAX(exhausted->to, time + 1);
    }
    return time;
}

HOT void book_issue(Simulation *sim, Entry *entry, const Plan *plan, uint32_t unusual)
{
    Calendar *calendar = sim->calendar;
    Cycle now = sim->pipeline.now;
    Cycle time = operands_ready(sim, plan, unusual & PLAN_IMMEDIATE ? now : now + 1);
    entry->priority = sim->pipeline.next << USER_BITS;
    entry->harmless_priority = INT64_MIN;
    entry->ready = time;
    if (UNLIKELY(shortage(bookings_at(calendar, time)->left, plan->counts))) {
        time = first_with_room(calendar, time, plan->counts);
        entry->harmless_priority = entry->priority - ONE_USER;
    }
    bookings_at(calendar, time)->left -= plan->counts;
    bookings_at(calendar, time)->freed += plan->pools.freed_at_issue;
    if (unusual & PLAN_IMMEDIATE && time == now)
        free_pools_at_issue(sim, plan);
    entry->issued = time;
    entry->executed = time + plan->latency;
}

HOT void book_retirement(Simulation *sim, Entry *entry, const Plan *plan)
{
    Calendar *calendar = sim->calendar;
    Cycle time = MAX(entry->executed + 1, calendar->retiring);
    int64_t same_cycle = -(time == calendar->retiring); // a mask, since no branch is predictable
    int64_t used = calendar->retire_slots & same_cycle;
    if (UNLIKELY(used >= calendar->retire_width) && plan->retire_slots) {
        time++;
        used = 0;
    }
    calendar->retire_slots = used + plan->retire_slots;
    entry->retired = calendar->retiring = time;
    bookings_at(calendar, time)->freed += plan->pools.freed_at_retirement;
    if (UNLIKELY(time >= calendar->horizon))
        open_cycles(sim, calendar);
}

HOT void book(Simulation *sim, Plan *plan, uint32_t unusual)
{
    Entry *entry = entry_at(sim, sim->pipeline.next);
    entry->plan = plan;
    take_pools(sim, plan);
    book_issue(sim, entry, plan, unusual);
    book_retirement(sim, entry, plan);
}

// ---- A run ----

// No stage needs to know the oldest op, but a sample does. It is about as far back as it was.
static void find_oldest(Simulation *sim, Index in_flight)
{
    Pipeline *pipeline = &sim->pipeline;
    Index oldest = pipeline->next - in_flight;
    while (oldest < pipeline->next && entry_at(sim, oldest)->retired < pipeline->now)
        oldest++;
    while (oldest > pipeline->oldest && entry_at(sim, oldest - 1)->retired >= pipeline->now)
        oldest--;
    pipeline->oldest = oldest;
}

bool book_until(Simulation *sim, Index stop)
{
    Pipeline *pipeline = &sim->pipeline;
    Calendar *calendar = sim->calendar;
    Index in_flight = pipeline->next - pipeline->oldest;
    for (; pipeline->next < stop && !calendar->is_void; pipeline->now++) {
        if (UNLIKELY(pipeline->now >= calendar->horizon))
            open_cycles(sim, calendar);
        pipeline->free_pools += bookings_at(calendar, pipeline->now)->freed;
        if (UNLIKELY(sim->has_front_end))
            fetch_stage(sim);
        dispatch_stage(sim, book);
    }
    find_oldest(sim, in_flight);
    return !calendar->is_void;
}

static Cycle reach_of(const Simulation *sim)
{
    return 2 * (Cycle)sim->longest_latency + sim->longest_wait + 2;
}

bool can_book(const Simulation *sim)
{
    return sim->counters.covered.units == sim->counters.units_in_use && !sim->observed &&
           !sim->tracks_loads && !sim->links_outlast && sim->pipeline.renaming_settled &&
           !in_order(sim) && sim->machine->settings.reorder_buffer_size &&
           reach_of(sim) < CALENDAR_CYCLES / 2;
}

void booking_start(Simulation *sim)
{
    Calendar *calendar = sim->calendar = arena_reserve(sim->arena, 1, sizeof *calendar);
    uint32_t retire_width = sim->machine->settings.reorder_buffer_retire;
    memset(calendar->exhausted, 0, sizeof *calendar - offsetof(Calendar, exhausted));
    calendar->retire_width = retire_width ? retire_width : INT64_MAX;
    calendar->reach = reach_of(sim);
    sim->end = NEVER;
}
