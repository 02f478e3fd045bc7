// The state of one simulation, private to the engine.
//
// Times are absolute cycles, and an op's index is its place in the unrolled stream. All that
// decides the future is in `Pipeline`, which description.c must describe in full.
#ifndef SCHEDC_ENGINE_STATE_H
#define SCHEDC_ENGINE_STATE_H

#include "runtime/base/bits.h"
#include "runtime/lower/kernel.h"

#define NEVER (INT64_MAX / 2)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// A condition that cannot hold unless the simulation is observed or elaborate.
#ifndef PLAIN_RUN
#define PLAIN_RUN 0
#endif
#define RARELY(condition) (!PLAIN_RUN && UNLIKELY(condition))
#define HOT static inline __attribute__((always_inline))

typedef int64_t Cycle;
typedef int64_t Index;

enum {
    NO_INDEX = -1,
    WHEEL_CYCLES = 64,
    BANK_POOLS = 8,
    MAX_POOL_SIZE = INT16_MAX,
    USER_BITS = 22, // of Entry.priority
};

// A pool is anything that dispatch can run out of: the reorder buffer, a register file, a
// scheduler buffer, the load or store queue. A bank tests and updates eight of them at once.
typedef int16_t Bank __attribute__((vector_size(BANK_POOLS * sizeof(int16_t))));

typedef struct {
    Bank needed, taken, freed_at_issue, freed_at_retirement;
} PoolUse;

// One op's wait for an older one.
typedef struct {
    uint32_t distance;
    uint32_t delay;   // from the producer's issue
    int32_t overhang; // the same from its completion, and not held to 0 or more
    int32_t users;    // that it adds to the producer: none for memory order
    int32_t advance;  // by which the operand is needed late
    uint8_t read;     // index in Op.reads, or NOT_A_READ
    bool outlasts;    // it is a register's, and can hold after the producer has completed
    uint16_t reg;     // as the producer wrote it, or NO_REGISTER
} Link;

enum { NOT_A_READ = 255, ONE_USER = (1 << USER_BITS) - 1 };

// Eight counters of a byte each, which stand for resources. See counters.h.
typedef uint64_t Counts;

typedef struct Entry Entry;
typedef struct ReadyQueue ReadyQueue;

enum {
    PLAN_IMMEDIATE = 1 << 16, // issues as it is dispatched, if it is ready
    PLAN_LOCKS = 1 << 17,
    PLAN_ELIMINATED = 1 << 18,
    PLAN_FILLS_CYCLE = 1 << 19, // it ends a group, or may take more slots than are left
    PLAN_UNRENAMED = 1 << 20,   // its links are not settled
    PLAN_MAY_VANISH = 1 << 21,  // it is a move that may be eliminated
    PLAN_FETCHED = 1 << 22,     // it passes through a front end
    PLAN_OUTLASTED = 1 << 23,   // some Link.outlasts
    PLAN_UNUSUAL = PLAN_IMMEDIATE | PLAN_FILLS_CYCLE | PLAN_UNRENAMED | PLAN_MAY_VANISH |
                   PLAN_FETCHED | PLAN_OUTLASTED,
};

// An op, prepared for this machine and these options.
typedef struct Plan {
    uint32_t flags; // OP_* and PLAN_*
    uint32_t latency;
    uint16_t dispatch_slots, retire_slots;
    uint16_t slots_to_start; // that must be left in the cycle
    Link *links, *links_end; // as of its latest renaming
    ReadyQueue *queue;
    Counts counts, spare; // that it takes if it is booked, and leaves to others
    struct Plan *following;
    const struct Plan *outcome; // of its latest renaming: itself or as_eliminated
    const struct Plan *as_eliminated;
    struct Plan *bound; // a variant for each of queue->ports
    const Op *op;
    PoolUse pools;
    PoolUse *more_pools;       // for the banks after the first
    uint32_t first_write_back; // the least of its latencies
    uint8_t zero_moves;        // of its latest renaming
} Plan;

typedef struct Consumer {
    struct Consumer *next;
    Entry *entry;
    uint32_t delay;
} Consumer;

// An op in flight.
struct Entry {
    // The least goes first: index - users, and then users, which makes the older op win a tie.
    int64_t priority;
    Cycle ready;    // by the producers that have issued
    Cycle executed; // NEVER until it issues
    const Plan *plan;
    union {
        struct {
            Entry *next;     // in the wheel, among the arrivals, or in its ready queue
            Entry *previous; // null until it joins a ready queue
            Consumer *consumers;
            size_t unissued_producers;
        };
        struct { // if it is booked, which makes all its times known at once
            Cycle issued, retired;
            int32_t leeway; // how many more users it can have before it may overtake
        };
    };
};

// The order in which a group hands out its members, or a unit its slots.
typedef struct {
    uint64_t all, turn, skip;
} Rotation;

// A use of a resource, with all that taking it needs at hand.
typedef struct {
    uint64_t members;
    Rotation *rotation;    // null for a unit
    uint64_t other_groups; // in use, that may have to note the unit taken
    uint32_t cycles;
} Claim;

typedef struct {
    Counts full;
    uint64_t units, units_in_use; // that they stand for, and those with the rest
    uint8_t resources[sizeof(Counts)], count;
} Counters;

// The ready ops of one demand, by priority. Only the first can be the next to issue, so a cycle
// costs by the kinds of op that wait and not by their number.
struct ReadyQueue {
    Entry ends;        // a sentinel that closes the ring
    Counts counts;     // that it takes
    bool picks_units;  // it takes more than those, and the rest is about that
    uint64_t gates[2]; // of each, some unit must be free
    uint64_t all_of;   // the units that it names
    const Demand *demand;
    ResourceSet locks;
    uint64_t ports;    // that dispatch chooses from, if it binds them
    ReadyQueue *bound; // a queue for each
    bool tests_more;   // the gates do not settle whether it can issue
    bool dry_runs;
    const Claim *claims, *claims_end; // its uses, if they are of the common kind
    ReadyQueue *next_active;
};

typedef struct {
    Counts left;              // in this cycle
    uint64_t free;            // units with a free slot
    uint64_t free_next_cycle; // the common case, kept apart so that it needs no clock
    uint64_t held;            // units that are full for longer
    uint64_t reserved;        // groups
    Cycle next_release;       // among the held and the reserved
    Cycle *released;          // for each held or reserved resource
    Cycle *slot_released;     // for each slot of a unit that has several
    Cycle *unlocked;          // for each resource
    Rotation *rotations;      // for each resource
} Units;

// The latest of each kind of memory op. The latest loads are those from first_load to last_load.
typedef struct {
    Index first_load, last_load, store, load_barrier, store_barrier;
    uint32_t unissued_loads;
} MemoryOrder;

typedef struct {
    Index writer;      // its index plus 1, or 0 if there is none
    uint32_t position; // of the writer in the kernel
    uint16_t alias;
    uint8_t write;
    bool zero;
} Mapping;

// Why the next op of an in-order core is stalled.
typedef enum { WAIT_NONE, WAIT_REGISTER, WAIT_UNIT, WAIT_ORDER } Wait;

// State that mentions no absolute time or index. Descriptions take all of its bytes, so this is
// the safe place for a new mechanism's state. It must have no padding.
typedef struct {
    uint32_t carry; // micro-ops of a wide op that have yet to use a slot
    uint32_t queued_uops;
    uint32_t fetch_position;
    uint32_t credit; // of the front end
    uint32_t wait;   // a Wait
} Timeless;

typedef struct {
    Cycle now;
    Index oldest, next; // the ops in flight; next is the first that is not dispatched
    Index delivered;    // the first op that the front end has not handed over
    Plan *next_plan;
    Timeless timeless;
    Bank free_pools, *more_free_pools;
    Entry *entries; // a ring
    Units units;
    MemoryOrder memory;
    Mapping *mappings; // for each register; unused once renaming has settled
    bool renaming_settled;
    Index settled_from;                   // the first op with the links that all later ones have
    Cycle stalled_until, last_write_back; // in order
    // The rest is derived from the entries, or lasts only a cycle.
    Cycle moves_cycle;
    uint32_t moves[MAX_REGISTER_FILES]; // eliminated in it
    int32_t *waiting;                   // unissued ops for each unit, if dispatch binds ports
    Entry *wheel[WHEEL_CYCLES];         // ops that wait only for time, by Entry.ready
    ReadyQueue *active;                 // a list of the queues that are not empty
    Consumer *unused_consumers;
} Pipeline;

typedef struct {
    uint64_t *counters;
    size_t count;
} Tally;

typedef struct {
    uint8_t stall; // StallKind
    uint8_t owner; // which register file or resource
    uint32_t size;
} Pool;

typedef struct Statistics Statistics;
typedef struct Analyst Analyst;
typedef struct Renamer Renamer;
typedef struct Calendar Calendar;

typedef struct {
    Pipeline pipeline;
    Index end; // of the stream

    const Isa *isa;
    const Machine *machine;
    const SimulationOptions *options;
    Kernel kernel;
    Plan *plans;
    uint32_t width;
    bool has_front_end;
    bool tracks_loads;  // which run of loads is the latest matters
    bool links_outlast; // some Link.outlasts
    bool elaborate;     // it needs something that is marked RARELY
    uint32_t window;    // the most ops in flight
    uint32_t burst;     // the most ops that can leave the front end in a cycle
    uint32_t history;   // the most retired ops that can still delay another
    Index ring_mask;
    uint32_t farthest_link, most_links; // of one op, those of memory order aside
    uint32_t longest_latency;
    uint32_t longest_wait; // for a producer that has completed
    uint32_t bank_count;
    Pool *pools;
    uint32_t pool_count;
    uint64_t groups_in_use;    // only their rotations matter
    uint64_t multi_slot_units; // that are in use
    Counters counters;
    ResourceSet locks_in_use;
    Consumer *consumers, *consumers_wrap; // a ring
    Renamer *renamer;
    Calendar *calendar; // if ops are booked
    Arena *arena;

    // Observers. They change nothing above.
    bool observed, observed_each_cycle;
    Results *results;
    Index timeline_end;
    Statistics *statistics;
    Analyst *analyst;    // of bottlenecks
    LIST(Tally) tallies; // they only grow, and fast-forward extends them
} Simulation;

// A tuned simulator has one machine, whose numbers the C compiler can then fold in.
#ifdef SCHEDC_TUNED
extern const Machine schedc_machine;
#define MACHINE(sim) ((void)(sim), &schedc_machine)
#else
#define MACHINE(sim) ((sim)->machine)
#endif

static inline bool in_order(const Simulation *sim)
{
    return sim->machine->settings.dispatch_in_order;
}

HOT Entry *entry_at(const Simulation *sim, Index index)
{
    return &sim->pipeline.entries[index & sim->ring_mask];
}

HOT Index entry_index(const Entry *entry)
{
    return (entry->priority >> USER_BITS) + (entry->priority & ((1 << USER_BITS) - 1));
}

// The entry of the op that is next.
HOT Entry *start_entry(Simulation *sim, const Plan *plan)
{
    Entry *entry = entry_at(sim, sim->pipeline.next);
    entry->priority = sim->pipeline.next << USER_BITS;
    entry->ready = sim->pipeline.now;
    entry->executed = NEVER;
    entry->plan = plan;
    entry->consumers = NULL;
    entry->previous = NULL;
    entry->unissued_producers = 0;
    return entry;
}

// Plans the kernel's ops. Reports an option that is past a limit and returns false.
bool simulation_start(Simulation *sim, Diagnostics *diagnostics);

// Before a run, and again after a booked one that was void.
void empty_pipeline(Simulation *sim);

// Counters for an observer, zeroed.
uint64_t *simulation_tally(Simulation *sim, size_t count);

// Runs whole cycles until op `stop` is next or the stream has retired. Returns false if nothing
// can ever happen again.
bool run_until(Simulation *sim, Index stop);
bool run_elaborately_until(Simulation *sim, Index stop);

#endif
