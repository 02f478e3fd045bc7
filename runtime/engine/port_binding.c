#include "runtime/engine/port_binding.h"

// Its place among the uses, which is their count if there is no group.
static unsigned first_group(const Machine *machine, const Demand *demand)
{
    unsigned place = 0;
    while (place < demand->use_count && demand->uses[place].resource < machine->unit_count)
        place++;
    return place;
}

uint64_t bindable_ports(const Machine *machine, const Demand *demand)
{
    unsigned place = first_group(machine, demand);
    if (!machine->settings.dispatch_binds_ports || machine->settings.dispatch_in_order ||
        place == demand->use_count || demand->uses[place].reserves)
        return 0;
    uint64_t ports = machine->resources[demand->uses[place].resource].units;
    for (unsigned i = 0; i < place; i++)
        ports &= ~bit_of(demand->uses[i].resource);
    return ports;
}

const Demand *bound_demand(Simulation *sim, const Demand *demand, unsigned port)
{
    unsigned place = first_group(sim->machine, demand);
    ResourceUse *uses = arena_copy(sim->arena, demand->uses, demand->use_count, sizeof *uses);
    uses[place].resource = (uint8_t)port;
    uses[place].need = 1;
    Demand *bound = arena_copy(sim->arena, demand, 1, sizeof *bound);
    bound->uses = uses;
    return bound;
}

const Plan *bind_port(Simulation *sim, const Plan *plan)
{
    const Machine *machine = sim->machine;
    const Demand *demand = plan->queue->demand;
    uint64_t ports = plan->queue->ports, least = 0;
    int32_t fewest = INT32_MAX;
    FOR_EACH_BIT (port, ports) {
        int32_t waiting = sim->pipeline.waiting[port];
        least = (waiting < fewest ? 0 : least) | (waiting <= fewest ? bit_of(port) : 0);
        fewest = MIN(fewest, waiting);
    }
    unsigned group = demand->uses[first_group(machine, demand)].resource;
    Rotation *rotation = &sim->pipeline.units.rotations[group];
    unsigned port = rotation_choose(rotation, least);
    rotation_pass(rotation, bit_of(port));
    Plan *bound = &plan->bound[bit_count(ports & first_bits(port))];
    bound->links = plan->links;
    bound->links_end = plan->links_end;
    return bound;
}
