#include "runtime/engine/period.h"

#include "runtime/base/hash.h"

enum { SAMPLE_OPS = 12, BLIND_SAMPLES = 2 * REMEMBERED_SAMPLES };

// After this many outlines have come back without their states, outlines take in the progress of
// the whole window. That costs by its size, so in a large one samples are then spaced out.
enum { FALSE_ALARMS = 16, MOST_SAMPLES_A_WINDOW = 128 };

void period_search_start(PeriodSearch *search, const Simulation *sim)
{
    // These counts of iterations divide one another, like the periods of rotations.
    Index stride = (Index)MAX(SAMPLE_OPS / sim->kernel.count, 1) * sim->kernel.count;
    size_t room = most_unit_words(sim);
    *search = (PeriodSearch){
        .stride = stride,
        .due = stride,
        .samples = arena_reserve(sim->arena, REMEMBERED_SAMPLES, sizeof(Sample)),
        .unit_words = arena_reserve(sim->arena, REMEMBERED_SAMPLES * room, sizeof(uint64_t)),
        .unit_room = room,
        .described.arena = sim->arena,
        .current.arena = sim->arena,
        .patience = 1,
    };
}

static uint64_t *unit_words_of(const PeriodSearch *search, uint32_t number)
{
    return &search->unit_words[number % REMEMBERED_SAMPLES * search->unit_room];
}

static uint64_t mix_in(uint64_t hash, uint64_t word)
{
    return (hash << 7 | hash >> 57) + word * GOLDEN_MULTIPLIER;
}

static uint64_t signature_of(const Outline *outline, const uint64_t *unit_words)
{
    uint64_t pools[sizeof(Bank) / sizeof(uint64_t)];
    memcpy(pools, &outline->free_pools, sizeof pools);
    uint64_t hash = mix_in(mix_in(0, pools[0]), pools[1] + outline->timeless.credit);
    hash = mix_in(mix_in(hash, (uint64_t)outline->in_flight << 32 | outline->timeless.carry),
                  outline->progress + ((uint64_t)(uintptr_t)outline->next_plan << 16));
    for (uint32_t i = 0; i < outline->unit_words; i++)
        hash = mix_in(hash, unit_words[i]);
    return hash;
}

static Index spacing(const PeriodSearch *search, const Outline *outline)
{
    Index ops = search->stride;
    while (search->false_alarms >= FALSE_ALARMS && ops * MOST_SAMPLES_A_WINDOW < outline->in_flight)
        ops *= 2;
    return ops;
}

static const Sample *record_sample(PeriodSearch *search, const Simulation *sim)
{
    const Pipeline *pipeline = &sim->pipeline;
    uint32_t number = ++search->count;
    Sample *sample = &search->samples[number % REMEMBERED_SAMPLES];
    outline_pipeline(sim, &sample->outline, unit_words_of(search, number));
    if (search->false_alarms >= FALSE_ALARMS)
        sample->outline.progress = progress_of_all(sim);
    sample->signature = signature_of(&sample->outline, unit_words_of(search, number));
    uint32_t *bucket = &search->buckets[sample->signature / (UINT64_MAX / REMEMBERED_SAMPLES + 1)];
    sample->earlier = *bucket;
    sample->moment = (Moment){pipeline->now, pipeline->oldest, pipeline->next};
    *bucket = number;
    while (search->due <= pipeline->next)
        search->due += spacing(search, &sample->outline);
    return sample;
}

static Period period_since(const Simulation *sim, Moment then)
{
    return (Period){sim->pipeline.now - then.time, sim->pipeline.next - then.next};
}

static bool same_outline(const PeriodSearch *search, const Sample *sample, uint32_t number)
{
    const Sample *earlier = &search->samples[number % REMEMBERED_SAMPLES];
    return earlier->signature == sample->signature &&
           memcmp((const char *)&earlier->outline, (const char *)&sample->outline,
                  sizeof(Outline)) == 0 &&
           memcmp(unit_words_of(search, number), unit_words_of(search, search->count),
                  sample->outline.unit_words * sizeof(uint64_t)) == 0;
}

// Goes back through the samples with the same outline. Returns how many ago the first one was
// that hindsight cannot judge, or 0.
static uint32_t look_back(PeriodSearch *search, const Simulation *sim, const Sample *sample,
                          Period *period)
{
    for (uint32_t number = sample->earlier; number && search->count - number < REMEMBERED_SAMPLES;
         number = search->samples[number % REMEMBERED_SAMPLES].earlier) {
        if (!same_outline(search, sample, number))
            continue;
        Moment then = search->samples[number % REMEMBERED_SAMPLES].moment;
        Likeness likeness = compare_in_hindsight(sim, then);
        if (likeness == STATE_SAME)
            *period = period_since(sim, then);
        if (likeness != STATE_DIFFERENT)
            return search->count - number;
        search->false_alarms++;
    }
    return 0;
}

static bool candidate_is_back(PeriodSearch *search, const Simulation *sim, const Sample *sample)
{
    if (!search->expiry || sample->signature != search->candidate_signature)
        return false;
    describe_pipeline(sim, &search->current);
    return same_description(&search->described, &search->current);
}

void take_sample(PeriodSearch *search, const Simulation *sim, Period *period)
{
    const Sample *sample = record_sample(search, sim);
    uint32_t gap = look_back(search, sim, sample, period);
    if (!period->ops && candidate_is_back(search, sim, sample))
        *period = period_since(sim, search->candidate);
    // A period can be longer than the samples are remembered.
    if (!gap && search->count >= search->expiry + BLIND_SAMPLES)
        gap = search->count;
    if (period->ops || !gap || search->count < search->expiry)
        return;
    describe_pipeline(sim, &search->described);
    search->candidate = sample->moment;
    search->candidate_signature = sample->signature;
    search->expiry = search->count + MAX(gap, search->patience);
    search->patience += search->patience / 2 + 1;
}
