// Turns what one iteration does with values into dependencies between ops.
//
// A cell is a place that holds a value: an innermost register, or the memory that a step stores to.
// An iteration is noted once, as the values that it makes, copies and waits for. Only the copies
// can differ from one iteration to the next, so only they are repeated until the paths settle.
#ifndef SCHEDC_MECHANISMS_VALUES_H
#define SCHEDC_MECHANISMS_VALUES_H

#include "runtime/mechanisms/steps.h"

enum { MAX_CARRIED_COPIES = 8, MAX_TRACED_ITERATIONS = 3 + MAX_CARRIED_COPIES };

// A value is there so many cycles after an op issues.
typedef struct {
    int64_t op; // its index in the unrolled stream, from 1; less for a value that is always there
    uint32_t latency;
    uint32_t producer;
} Origin;

// A load that gets its data from a store has two origins, and is as late as the later.
typedef struct {
    Origin first, second;
} Value;

typedef uint32_t ValueId; // an index in Flow.values
enum { NO_VALUE = 0 };

// A value of this iteration, or failing that whatever the one before left in the cell.
typedef struct {
    ValueId value;
    uint32_t cell;
} Supply;

// Of several copies to one target, which must be neighbours, the value made last counts.
typedef struct {
    Supply supply;
    ValueId target;
} Copy;

enum { NO_SELECTOR = UINT8_MAX }; // no operand explains the wait, so no forward applies

typedef struct {
    const Step *step;
    Supply supply;
    Read read;
    Stage stage;
} Wait;

typedef struct {
    const Program *program;
    int64_t start;  // the index of this iteration's first op
    ValueId *cells; // the registers, and then one for each step
    LIST(Value) values;
    LIST(Copy) copies;
    LIST(Wait) waits;
    Dependencies *dependencies; // for each op; until they are settled, only a count of its waits
} Flow;

Flow start_flow(const Program *program);

// Gives each part its dependencies, in the order of its waits.
void settle_flow(Flow *flow);

static const Origin NO_ORIGIN = {0};

static inline ValueId add_joint_value(Flow *flow, Origin first, Origin second)
{
    LIST_PUSH(flow->program->arena, flow->values, (Value){first, second});
    return (ValueId)flow->values.count - 1;
}

static inline ValueId add_value(Flow *flow, Origin origin)
{
    return add_joint_value(flow, origin, NO_ORIGIN);
}

static inline Supply supply_in(const Flow *flow, uint32_t cell)
{
    return (Supply){flow->cells[cell], cell};
}

static inline void add_copy(Flow *flow, uint32_t cell, ValueId target)
{
    LIST_PUSH(flow->program->arena, flow->copies, (Copy){supply_in(flow, cell), target});
}

static inline void add_wait(Flow *flow, const Step *step, Stage stage, Supply supply, Read read)
{
    flow->dependencies[step->parts[stage].position].count++;
    LIST_PUSH(flow->program->arena, flow->waits, (Wait){step, supply, read, stage});
}

static inline int64_t op_index(const Flow *flow, const Step *step, Stage stage)
{
    return flow->start + step->parts[stage].position;
}

#endif
