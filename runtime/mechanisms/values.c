#include "runtime/mechanisms/values.h"

enum { ORIGINS = 2 };                       // of a value
enum { USUAL_VALUES = 4, USUAL_WAITS = 6 }; // for a step

Flow start_flow(const Program *program)
{
    Arena *arena = program->arena;
    size_t steps = (size_t)(program->end - program->steps);
    Flow flow = {
        .program = program,
        .start = 1 + (int64_t)(MAX_LOOK_BACK + MAX_TRACED_ITERATIONS) * program->op_count,
        .cells = ARENA_ARRAY(arena, ValueId, program->isa->register_count + steps),
        .values = {arena_reserve(arena, USUAL_VALUES * steps, sizeof(Value)), 0,
                   USUAL_VALUES * steps},
        .waits = {arena_reserve(arena, USUAL_WAITS * steps, sizeof(Wait)), 0, USUAL_WAITS * steps},
        .dependencies = ARENA_ARRAY(arena, Dependencies, program->op_count),
    };
    add_value(&flow, NO_ORIGIN);
    return flow;
}

static Origin earlier(const Origin *origin, int64_t ops)
{
    return (Origin){origin->op - ops, origin->latency, origin->producer};
}

static inline Value value_from(const Flow *flow, const Value *before, Supply supply)
{
    bool carried = supply.value == NO_VALUE;
    const Value *choices[] = {&flow->values.items[supply.value], &before[flow->cells[supply.cell]]};
    int64_t back = (int64_t)carried * flow->program->op_count;
    return (Value){earlier(&choices[carried]->first, back),
                   earlier(&choices[carried]->second, back)};
}

// ---- Copies

// A copy can carry a value over into one more iteration, and so can each copy of a copy.
static uint32_t iterations_to_settle(const Program *program)
{
    uint64_t copied = 0;
    uint32_t chained = 0;
    for (const Step *step = program->steps; step < program->end; step++)
        if (step->eliminated)
            copied |= register_bit(program, step->whole->writes[0].reg);
    for (const Step *step = program->steps; step < program->end; step++)
        chained += step->eliminated
                       ? (copied & register_bit(program, step->whole->reads[0].reg)) != 0
                       : step->link.kind == FORWARD_RENAMED;
    return 2 + (copied != 0) + MIN(chained, MAX_CARRIED_COPIES);
}

static void make_copies(Flow *flow, const Value *before)
{
    ValueId previous = NO_VALUE;
    EACH_ITEM (Copy, copy, flow->copies.items, flow->copies.count) {
        Value value = value_from(flow, before, copy->supply);
        Value *target = &flow->values.items[copy->target];
        if (copy->target != previous || value.first.op > target->first.op)
            *target = value;
        previous = copy->target;
    }
}

// Returns the values of the last iteration but one.
static const Value *settle_copies(Flow *flow)
{
    if (flow->copies.count == 0)
        return flow->values.items;
    Value *before = ARENA_ARRAY(flow->program->arena, Value, flow->values.count);
    make_copies(flow, before);
    for (uint32_t left = iterations_to_settle(flow->program); left > 1; left--) {
        memcpy(before, flow->values.items, flow->values.count * sizeof *before);
        make_copies(flow, before);
    }
    return before;
}

// ---- Waits

// A forward that only covers the wait for the step's own load has no more work to do once the
// load is an op of its own.
static int64_t forwarded_cycles(const Wait *wait, uint32_t producer)
{
    const Step *step = wait->step;
    if (wait->read.selector == NO_SELECTOR)
        return 0;
    EACH_ITEM (Forward, forward, step->whole->forwards, step->whole->forward_count) {
        if (!(forward->selectors >> wait->read.selector & 1) ||
            (forward->producer && forward->producer != producer))
            continue;
        if (forward->cycles < 0 || wait->stage == STAGE_LOAD || !has_part(step, STAGE_LOAD))
            return forward->cycles;
        return MAX(forward->cycles - (int64_t)step->parts[STAGE_LOAD].latency, 0);
    }
    return 0;
}

static void add_dependency(Dependencies *list, Dependency dependency)
{
    for (Dependency *known = list->items; known < list->items + list->count; known++) {
        if (known->distance == dependency.distance) {
            known->latency = MAX(known->latency, dependency.latency);
            return;
        }
    }
    if (list->count < UINT8_MAX)
        list->items[list->count++] = dependency;
}

static inline void depend_on(const Flow *flow, const Wait *wait, Origin origin)
{
    uint32_t position = wait->step->parts[wait->stage].position;
    int64_t distance = flow->start + position - origin.op;
    if (origin.op <= 0 || distance <= 0)
        return;
    int64_t latency = origin.latency - forwarded_cycles(wait, origin.producer);
    add_dependency(&flow->dependencies[position],
                   (Dependency){(uint32_t)distance, (uint32_t)MAX(latency, 0), wait->read.reg});
}

static void make_room(const Flow *flow)
{
    Dependency *room =
        arena_reserve(flow->program->arena, ORIGINS * flow->waits.count, sizeof *room);
    for (uint32_t i = 0; i < flow->program->op_count; i++) {
        size_t waits = flow->dependencies[i].count;
        flow->dependencies[i] = (Dependencies){.items = room};
        room += ORIGINS * waits;
    }
}

__attribute__((flatten)) void settle_flow(Flow *flow)
{
    const Value *before = settle_copies(flow);
    make_room(flow);
    EACH_ITEM (Wait, wait, flow->waits.items, flow->waits.count) {
        Value value = value_from(flow, before, wait->supply);
        depend_on(flow, wait, value.first);
        depend_on(flow, wait, value.second);
    }
}
