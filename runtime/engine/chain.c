// The renamer's settled links make a graph over the kernel's ops. Its cycles are the chains that
// are carried round the loop, and the slowest has the most delay for the distance that it covers.
#include "runtime/engine/chain.h"

#include "runtime/engine/renamer.h"

// Both bounds are far above what real loops take.
enum { SETTLING_ITERATIONS = 8, MAX_PASSES = 1000 };

typedef struct {
    const Link *link; // to the producer that holds it up most, if any
    double lateness;  // against the pace of the slowest cycle so far
    uint32_t visitor; // 1 more than the op from which a walk reached it
} Node;

typedef struct {
    uint64_t delay, distance;
    uint32_t first; // its earliest op
} Loop;

typedef struct {
    const Simulation *sim;
    Node *nodes;
    const Link **slowest_links; // for each op
    Loop slowest;
} Search;

// Each op is renamed in a cycle of its own, and no producer is too old to count.
static void settle_links(Simulation *sim)
{
    Pipeline *pipeline = &sim->pipeline;
    Index end = (Index)SETTLING_ITERATIONS * sim->kernel.count + sim->window;
    sim->ring_mask = INT32_MAX;
    rename_in_advance(sim);
    for (; !pipeline->renaming_settled && pipeline->next < end; pipeline->next++, pipeline->now++)
        rename_op(sim, &sim->plans[pipeline->next % sim->kernel.count]);
}

static uint32_t producer_of(const Simulation *sim, uint32_t op, const Link *link)
{
    return (uint32_t)(op_before(&sim->kernel, op, link->distance) - sim->kernel.ops);
}

// A pass of Bellman and Ford's method. Returns whether any op became later.
static bool propagate(Search *search)
{
    bool changed = false;
    for (uint32_t op = 0; op < search->sim->kernel.count; op++) {
        const Plan *plan = &search->sim->plans[op];
        for (const Link *link = plan->links; link < plan->links_end; link++) {
            double lateness = search->nodes[producer_of(search->sim, op, link)].lateness +
                              (double)link->delay * (double)search->slowest.distance -
                              (double)link->distance * (double)search->slowest.delay;
            if (link->distance && lateness > search->nodes[op].lateness) {
                search->nodes[op] = (Node){link, lateness, 0};
                changed = true;
            }
        }
    }
    return changed;
}

static Loop loop_through(const Search *search, uint32_t start)
{
    Loop loop = {.first = start};
    uint32_t op = start;
    do {
        const Link *link = search->nodes[op].link;
        loop.delay += link->delay;
        loop.distance += link->distance;
        op = producer_of(search->sim, op, link);
        loop.first = MIN(loop.first, op);
    } while (op != start);
    return loop;
}

static bool is_slower(Loop a, Loop b)
{
    return (double)a.delay * (double)b.distance > (double)b.delay * (double)a.distance;
}

// Keeps the slowest cycle among the nodes' links, if it beats the one before.
static bool find_slower_loop(Search *search)
{
    Node *nodes = search->nodes;
    uint32_t count = search->sim->kernel.count;
    bool found = false;
    for (uint32_t op = 0; op < count; op++)
        nodes[op].visitor = 0;
    for (uint32_t start = 0; start < count; start++) {
        uint32_t op = start;
        for (; nodes[op].link && !nodes[op].visitor;
             op = producer_of(search->sim, op, nodes[op].link))
            nodes[op].visitor = start + 1;
        if (nodes[op].link && nodes[op].visitor == start + 1 &&
            is_slower(loop_through(search, op), search->slowest)) {
            search->slowest = loop_through(search, op);
            found = true;
        }
    }
    return found;
}

static void search_loops(Search *search)
{
    for (unsigned pass = 0; pass < MAX_PASSES && propagate(search); pass++) {
        if (!find_slower_loop(search))
            continue;
        for (uint32_t op = 0; op < search->sim->kernel.count; op++) {
            search->slowest_links[op] = search->nodes[op].link;
            search->nodes[op] = (Node){0};
        }
    }
}

static const char *carrier(const Simulation *sim, const Op *producer, const Link *link)
{
    if (link->reg != NO_REGISTER)
        return sim->isa->registers[link->reg].name;
    return producer->flags & OP_STORES ? "memory" : "";
}

static void reverse_steps(Chain *chain)
{
    for (size_t low = 0, high = chain->steps.count; low + 1 < high; low++, high--) {
        ChainStep step = chain->steps.items[low];
        chain->steps.items[low] = chain->steps.items[high - 1];
        chain->steps.items[high - 1] = step;
    }
}

// Follows the links backwards. The ops of one instruction make one step.
static Chain chain_of(Arena *arena, const Search *search)
{
    const Simulation *sim = search->sim;
    Chain chain = {.cycles = search->slowest.delay,
                   .iterations = search->slowest.distance / sim->kernel.count};
    uint32_t op = search->slowest.first;
    do {
        const Link *link = search->slowest_links[op];
        const Op *producer = &sim->kernel.ops[producer_of(sim, op, link)];
        if (chain.steps.count && link->distance <= op &&
            producer->instruction == sim->kernel.ops[op].instruction)
            chain.steps.items[chain.steps.count - 1].cycles += link->delay;
        else
            LIST_PUSH(
                arena, chain.steps,
                (ChainStep){producer->instruction, link->delay, carrier(sim, producer, link)});
        op = producer_of(sim, op, link);
    } while (op != search->slowest.first);
    reverse_steps(&chain);
    return chain;
}

Chain carried_chain(Arena *arena, const Model *model, const Region *region,
                    const SimulationOptions *options)
{
    Diagnostics quiet = {0};
    Simulation sim = {.isa = model->isa,
                      .machine = model->machine,
                      .options = options,
                      .arena = arena,
                      .width = 1,
                      .tracks_loads = true}; // which keeps memory order out of the links
    if (!lower_region(arena, model, region, options, &sim.kernel, &quiet) ||
        !simulation_start(&sim, &quiet))
        return (Chain){0};
    settle_links(&sim);
    Search search = {.sim = &sim,
                     .nodes = ARENA_ARRAY(arena, Node, sim.kernel.count),
                     .slowest_links = ARENA_ARRAY(arena, const Link *, sim.kernel.count),
                     .slowest.distance = 1};
    search_loops(&search);
    return search.slowest.delay ? chain_of(arena, &search) : (Chain){0};
}
