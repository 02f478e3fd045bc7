// How an op becomes ready. Producers wake their consumers, which wait out any delay in a timing
// wheel and then arrive at the issue stage. One that finds no unit there joins its demand's queue.
#ifndef SCHEDC_ENGINE_READY_H
#define SCHEDC_ENGINE_READY_H

#include "runtime/engine/state.h"

// ---- The queues ----

HOT void insert_after(Entry *before, Entry *entry)
{
    entry->previous = before;
    entry->next = before->next;
    before->next->previous = entry;
    before->next = entry;
}

HOT void unlink_entry(const Entry *entry)
{
    entry->previous->next = entry->next;
    entry->next->previous = entry->previous;
}

// The sentinel has the least priority value of all, which ends the walk.
HOT void insert_walking_back(Entry *from, Entry *entry)
{
    while (from->priority > entry->priority)
        from = from->previous;
    insert_after(from, entry);
}

HOT void enqueue(Pipeline *pipeline, Entry *entry)
{
    ReadyQueue *queue = entry->plan->queue;
    Entry *ends = &queue->ends;
    if (ends->next == ends) {
        queue->next_active = pipeline->active;
        pipeline->active = queue;
        insert_after(ends, entry);
    } else if (entry->priority < ends->next->priority) {
        insert_after(ends, entry);
    } else {
        insert_walking_back(ends->previous, entry);
    }
}

// The queue is given as the link to it in the list of active ones.
HOT Entry *dequeue(ReadyQueue **link)
{
    ReadyQueue *queue = *link;
    Entry *entry = queue->ends.next, *second = entry->next;
    queue->ends.next = second;
    second->previous = &queue->ends;
    if (second == &queue->ends)
        *link = queue->next_active;
    return entry;
}

// ---- The wheel ----

HOT Entry **spoke_at(Pipeline *pipeline, Cycle time)
{
    return &pipeline->wheel[time & (WHEEL_CYCLES - 1)];
}

HOT void schedule(Pipeline *pipeline, Entry *entry, Cycle time)
{
    Entry **spoke = spoke_at(pipeline, time);
    entry->next = *spoke;
    *spoke = entry;
}

// A sentinel that ends the list of arrivals, and is never written.
HOT Entry *no_arrivals(void)
{
    static Entry last = {.priority = INT64_MAX};
    return &last;
}

// The list is by priority. Ops tend to leave the wheel in that order or its reverse, so the walk
// from the first, or from the one added before, is short.
HOT Entry *add_arrival(Entry *arrivals, Entry *added_before, Entry *entry)
{
    if (!UNLIKELY(arrivals->priority < entry->priority)) {
        entry->next = arrivals;
        return entry;
    }
    Entry *before = added_before->priority < entry->priority ? added_before : arrivals;
    while (before->next->priority < entry->priority)
        before = before->next;
    entry->next = before->next;
    before->next = entry;
    return arrivals;
}

// Adds the ops of this cycle. One that waits for longer than a turn of the wheel goes round again.
HOT Entry *gather_arrivals(Pipeline *pipeline, Entry *arrivals)
{
    Entry **spoke = spoke_at(pipeline, pipeline->now), *entry = *spoke;
    if (!entry)
        return arrivals;
    *spoke = NULL;
    for (Entry *next, *added = arrivals; entry; entry = next) {
        next = entry->next;
        if (UNLIKELY(entry->ready > pipeline->now)) {
            schedule(pipeline, entry, MIN(entry->ready, pipeline->now + WHEEL_CYCLES - 1));
        } else {
            arrivals = add_arrival(arrivals, added, entry);
            added = entry;
        }
    }
    return arrivals;
}

// The first time before the limit at which the wheel has an op, or else the limit.
HOT Cycle next_arrival(const Pipeline *pipeline, Cycle limit)
{
    for (Cycle time = pipeline->now; time < MIN(limit, pipeline->now + WHEEL_CYCLES); time++)
        if (pipeline->wheel[time & (WHEEL_CYCLES - 1)])
            return time;
    return limit;
}

// ---- Producers and consumers ----

// Before each dispatch stage. The ring is so long that the ops of its last round have issued.
HOT void recycle_consumers(Simulation *sim)
{
    if (UNLIKELY(sim->pipeline.unused_consumers >= sim->consumers_wrap))
        sim->pipeline.unused_consumers = sim->consumers;
}

HOT void add_consumer(Pipeline *pipeline, Entry *producer, Entry *entry, uint32_t delay)
{
    Consumer *consumer = pipeline->unused_consumers++;
    *consumer = (Consumer){producer->consumers, entry, delay};
    producer->consumers = consumer;
    entry->unissued_producers++;
}

// An op that more others wait for goes sooner.
HOT void add_users(Entry *producer, int64_t users)
{
    producer->priority -= users * ONE_USER;
    if (UNLIKELY(producer->previous) && producer->previous->priority > producer->priority) {
        unlink_entry(producer);
        insert_walking_back(producer->previous, producer);
    }
}

HOT void wake_consumers(Pipeline *pipeline, const Entry *producer)
{
    for (const Consumer *consumer = producer->consumers; consumer; consumer = consumer->next) {
        Entry *entry = consumer->entry;
        entry->ready = MAX(entry->ready, pipeline->now + consumer->delay);
        if (--entry->unissued_producers == 0)
            schedule(pipeline, entry, entry->ready);
    }
}

// When a link to a producer that has issued is satisfied. As in llvm-mca, the producer's clock
// stops from its completion until it retires.
HOT Cycle link_satisfied(const Link *link, const Entry *producer, Cycle now, bool retired)
{
    if (!UNLIKELY(link->outlasts))
        return producer->executed + link->overhang;
    if (retired)
        return producer->executed - link->advance;
    return MAX(producer->executed, now) + link->overhang;
}

#endif
