#include "runtime/engine/period.h"

enum { SAMPLE_OPS = 12, BLIND_SAMPLES = 2 * REMEMBERED_SAMPLES };

void period_search_start(PeriodSearch *search, const Simulation *sim)
{
    // These counts of iterations divide one another, like the periods of rotations.
    Index stride = (Index)MAX(SAMPLE_OPS / sim->kernel.count, 1) * sim->kernel.count;
    size_t room = longest_outline(sim);
    *search = (PeriodSearch){
        .stride = stride,
        .due = (sim->pipeline.next / stride + 1) * stride,
        .samples = arena_reserve(sim->arena, REMEMBERED_SAMPLES, sizeof(Sample)),
        .outlines = arena_reserve(sim->arena, REMEMBERED_SAMPLES * room, sizeof(uint64_t)),
        .outline_room = room,
        .described.arena = sim->arena,
        .current.arena = sim->arena,
        .patience = 1,
    };
}

static uint64_t *outline_of(const PeriodSearch *search, uint32_t number)
{
    return &search->outlines[number % REMEMBERED_SAMPLES * search->outline_room];
}

static Sample *record_sample(PeriodSearch *search, const Simulation *sim)
{
    const Pipeline *pipeline = &sim->pipeline;
    uint32_t number = ++search->count;
    uint64_t *outline = outline_of(search, number), signature = 0;
    size_t length = outline_pipeline(sim, outline);
    for (size_t i = 0; i < length; i++)
        signature = mix_in(signature, outline[i]);
    uint32_t *bucket = &search->buckets[signature / (UINT64_MAX / REMEMBERED_SAMPLES + 1)];
    Sample *sample = &search->samples[number % REMEMBERED_SAMPLES];
    *sample = (Sample){
        signature, 0, (uint32_t)length, *bucket, {pipeline->now, pipeline->oldest, pipeline->next}};
    *bucket = number;
    while (search->due <= pipeline->next)
        search->due += search->stride;
    return sample;
}

static Period period_since(const Simulation *sim, Moment then)
{
    return (Period){sim->pipeline.now - then.time, sim->pipeline.next - then.next};
}

static bool may_be_same(const PeriodSearch *search, const Sample *sample, uint32_t number)
{
    const Sample *earlier = &search->samples[number % REMEMBERED_SAMPLES];
    return earlier->signature == sample->signature &&
           (!earlier->progress || !sample->progress || earlier->progress == sample->progress) &&
           earlier->outline_length == sample->outline_length &&
           memcmp(outline_of(search, number), outline_of(search, search->count),
                  sample->outline_length * sizeof(uint64_t)) == 0;
}

// Goes back through the samples with the same outline. Returns how many ago the first one was
// that hindsight cannot judge, or 0.
static uint32_t look_back(const PeriodSearch *search, const Simulation *sim, Sample *sample,
                          Period *period)
{
    for (uint32_t number = sample->earlier; number && search->count - number < REMEMBERED_SAMPLES;
         number = search->samples[number % REMEMBERED_SAMPLES].earlier) {
        if (!may_be_same(search, sample, number))
            continue;
        Moment then = search->samples[number % REMEMBERED_SAMPLES].moment;
        Likeness likeness = compare_in_hindsight(sim, then);
        if (likeness == STATE_SAME)
            *period = period_since(sim, then);
        if (likeness != STATE_DIFFERENT)
            return search->count - number;
        if (!sample->progress)
            sample->progress = hash_of_progress(sim);
    }
    return 0;
}

static bool candidate_is_back(PeriodSearch *search, const Simulation *sim, const Sample *sample)
{
    if (!search->candidate.outline_length || sample->signature != search->candidate.signature)
        return false;
    describe_pipeline(sim, &search->current);
    return same_description(&search->described, &search->current);
}

void take_sample(PeriodSearch *search, const Simulation *sim, Period *period)
{
    Sample *sample = record_sample(search, sim);
    uint32_t gap = look_back(search, sim, sample, period);
    if (!period->ops && candidate_is_back(search, sim, sample))
        *period = period_since(sim, search->candidate.moment);
    // A period can be longer than the samples are remembered.
    if (!gap && search->count >= search->expiry + BLIND_SAMPLES)
        gap = search->count;
    if (period->ops || !gap || search->count < search->expiry)
        return;
    describe_pipeline(sim, &search->described);
    search->candidate = *sample;
    search->expiry = search->count + MAX(gap, search->patience);
    search->patience += search->patience / 2 + 1;
}
