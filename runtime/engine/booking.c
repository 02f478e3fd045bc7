// Only a plain run is booked.
#define PLAIN_RUN 1
#include "runtime/engine/booking.h"

#include "runtime/engine/counters.h"
#include "runtime/engine/dispatch.h"
#include "runtime/engine/front_end.h"
#include "runtime/engine/pools.h"

#include <limits.h>

enum { CALENDAR_CYCLES = 2048, OPENED_AT_ONCE = 32 };

// What has been booked for one cycle.
typedef struct {
    Bank freed;
    Counts taken;
    Index oldest; // once its ops have retired, or 0 if it retires none
} Bookings;

typedef struct {
    Cycle from, to;
} Stretch;

// A cycle, and in the low bits how many of its slots for retirement are used.
typedef int64_t Instant;
enum { SLOT_BITS = 16 };

struct Calendar {
    Bookings cycles[CALENDAR_CYCLES];  // a ring
    Stretch exhausted[sizeof(Counts)]; // for each counter, the latest cycles found without it
    Instant retired;                   // when the latest op has
    uint32_t retire_width;
    Cycle reach;           // how long after `retired`, or after now, the next op can retire
    Cycle opened, horizon; // the first cycle that is not open, and `reach` before that
    bool is_void;
};

// A copy of what the loop uses most, for the C compiler to keep in registers.
typedef struct {
    Simulation *sim;
    Calendar *calendar;
    Cycle now;
    Index oldest, next;
    Bank free_pools;
} Booker;

HOT Bookings *bookings_at(Calendar *calendar, Cycle time)
{
    return &calendar->cycles[time & (CALENDAR_CYCLES - 1)];
}

// Voids the booking if the cycles in use outgrow the ring, as they do behind a long chain of slow
// ops. A stuck run ends the same way, and is diagnosed when it is run again.
static __attribute__((noinline)) void open_cycles(const Simulation *sim, Cycle now)
{
    Calendar *calendar = sim->calendar;
    Cycle retiring = calendar->retired >> SLOT_BITS;
    Cycle needed = MAX(retiring, now) + calendar->reach;
    for (; calendar->opened <= needed; calendar->opened += OPENED_AT_ONCE)
        memset(bookings_at(calendar, calendar->opened), 0, OPENED_AT_ONCE * sizeof(Bookings));
    calendar->horizon = calendar->opened - calendar->reach;
    calendar->is_void |= calendar->opened - MIN(retiring, now) > CALENDAR_CYCLES;
}

// ---- Overtaking ----

// An op that did not wait for a counter overtakes none. One that did needs two users for it.
enum { LEEWAY_IF_PROMPT = INT32_MAX, LEEWAY_IF_DELAYED = 1 };

static int64_t priority_at(const Simulation *sim, Index index)
{
    int32_t leeway = entry_at(sim, index)->leeway;
    int64_t users = (leeway > LEEWAY_IF_DELAYED ? LEEWAY_IF_PROMPT : LEEWAY_IF_DELAYED) - leeway;
    return (index << USER_BITS) - users * ONE_USER;
}

// Whether the op would go before an older one that was booked while it waited, and that either
// shares a counter with it or may wake an op that does.
RARE static bool overtakes(const Simulation *sim, Index index, Cycle now)
{
    const Entry *entry = entry_at(sim, index);
    Cycle from = MAX(entry->ready, now + 1);
    int64_t priority = priority_at(sim, index);
    Index first = MAX((priority >> USER_BITS) + 1, MAX(index - sim->window, 0));
    bool contends = false;
    while (--index >= first && from < entry->issued) {
        const Entry *older = entry_at(sim, index);
        if (older->issued < from || older->issued >= entry->issued)
            continue;
        contends |= (older->plan->counts & entry->plan->counts) != 0;
        if (contends && priority_at(sim, index) > priority)
            return true;
    }
    return false;
}

// ---- Booking an op ----

HOT Cycle operands_ready(const Booker *booker, const Plan *plan, Cycle earliest)
{
    for (const Link *link = plan->links; link != plan->links_end; link++) {
        Entry *producer = entry_at(booker->sim, booker->next - link->distance);
        earliest = MAX(earliest, producer->issued + link->delay);
        producer->leeway -= link->users;
        if (UNLIKELY(producer->leeway < 0))
            booker->calendar->is_void |=
                overtakes(booker->sim, booker->next - link->distance, booker->now);
    }
    return earliest;
}

HOT Cycle first_with_room(Calendar *calendar, Cycle time, Counts spare)
{
    for (Counts short_of; (short_of = shortage(spare, bookings_at(calendar, time)->taken));) {
        Stretch *exhausted = &calendar->exhausted[lowest_bit(short_of) / CHAR_BIT];
        if (time < exhausted->from || time > exhausted->to)
            *exhausted = (Stretch){time, time};
        time = exhausted->to = MAX(exhausted->to, time + 1);
    }
    return time;
}

HOT Cycle book_issue(Booker *booker, Entry *entry, const Plan *plan, uint32_t unusual)
{
    Calendar *calendar = booker->calendar;
    Cycle time = operands_ready(booker, plan, booker->now + !(unusual & PLAN_IMMEDIATE));
    entry->leeway = LEEWAY_IF_PROMPT;
    if (UNLIKELY(shortage(plan->spare, bookings_at(calendar, time)->taken))) {
        entry->ready = time;
        entry->leeway = LEEWAY_IF_DELAYED;
        time = first_with_room(calendar, time, plan->spare);
    }
    bookings_at(calendar, time)->taken += plan->counts;
    bookings_at(calendar, time)->freed += plan->pools.freed_at_issue;
    if (unusual & PLAN_IMMEDIATE && time == booker->now)
        booker->free_pools += plan->pools.freed_at_issue;
    return time;
}

HOT Cycle book_retirement(const Booker *booker, const Plan *plan, Cycle executed)
{
    Calendar *calendar = booker->calendar;
    Instant instant = MAX(calendar->retired, (executed + 1) << SLOT_BITS);
    if (UNLIKELY((uint16_t)instant >= calendar->retire_width) && plan->retire_slots)
        instant = (instant | UINT16_MAX) + 1;
    calendar->retired = instant + plan->retire_slots;
    Cycle time = instant >> SLOT_BITS;
    bookings_at(calendar, time)->freed += plan->pools.freed_at_retirement;
    bookings_at(calendar, time)->oldest = booker->next + 1;
    return time;
}

HOT bool try_booking(Booker *booker, const Plan *plan, uint32_t *slots, uint32_t unusual)
{
    Simulation *sim = booker->sim;
    if ((unusual & PLAN_FETCHED && !front_end_offers(sim, plan)) ||
        !bank_has_room(booker->free_pools, &plan->pools))
        return false;
    if (unusual & PLAN_FETCHED)
        leave_front_end(sim, plan);
    *slots = use_dispatch_slots(sim, plan, *slots, unusual);
    booker->free_pools -= plan->pools.taken;
    Entry *entry = entry_at(sim, booker->next);
    entry->plan = plan;
    entry->issued = book_issue(booker, entry, plan, unusual);
    entry->executed = entry->issued + plan->latency;
    entry->retired = book_retirement(booker, plan, entry->executed);
    if (UNLIKELY(entry->retired >= booker->calendar->horizon))
        open_cycles(sim, booker->now);
    booker->next++;
    return true;
}

// Returns the plan that is next.
HOT Plan *book_cycle(Booker *booker, Plan *plan)
{
    Simulation *sim = booker->sim;
    if (UNLIKELY(booker->now >= booker->calendar->horizon))
        open_cycles(sim, booker->now);
    const Bookings *today = bookings_at(booker->calendar, booker->now);
    booker->free_pools += today->freed;
    booker->oldest = MAX(booker->oldest, today->oldest);
    if (UNLIKELY(sim->has_front_end))
        fetch_stage(sim);
    uint32_t slots = open_dispatch_slots(sim);
    while (plan->slots_to_start <= slots &&
           (plan->flags & PLAN_UNUSUAL ? try_booking(booker, plan, &slots, plan->flags)
                                       : try_booking(booker, plan, &slots, 0)))
        plan = plan->following;
    return plan;
}

// ---- A run ----

bool book_until(Simulation *sim, Index stop)
{
    Pipeline *pipeline = &sim->pipeline;
    Booker booker = {
        sim, sim->calendar, pipeline->now, pipeline->oldest, pipeline->next, pipeline->free_pools};
    Plan *plan = pipeline->next_plan;
    for (; booker.next < stop && !booker.calendar->is_void; booker.now++)
        plan = book_cycle(&booker, plan);
    pipeline->oldest = booker.oldest;
    pipeline->now = booker.now;
    pipeline->next = booker.next;
    pipeline->next_plan = plan;
    pipeline->free_pools = booker.free_pools;
    return !booker.calendar->is_void;
}

static Cycle reach_of(const Simulation *sim)
{
    return 2 * (Cycle)sim->longest_latency + sim->longest_wait + 2;
}

bool can_book(const Simulation *sim)
{
    return sim->counters.units == sim->counters.units_in_use && !sim->observed &&
           !sim->tracks_loads && !sim->links_outlast && sim->pipeline.renaming_settled &&
           !in_order(sim) && sim->machine->settings.reorder_buffer_size &&
           reach_of(sim) < CALENDAR_CYCLES / 2;
}

void booking_start(Simulation *sim)
{
    Calendar *calendar = sim->calendar = arena_reserve(sim->arena, 1, sizeof *calendar);
    uint32_t retire_width = sim->machine->settings.reorder_buffer_retire;
    memset(calendar->exhausted, 0, sizeof *calendar - offsetof(Calendar, exhausted));
    calendar->retire_width = retire_width ? retire_width : UINT32_MAX;
    calendar->reach = reach_of(sim);
}
