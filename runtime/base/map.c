#include "runtime/base/map.h"

#include "runtime/base/hash.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * GOLDEN_MULTIPLIER;
    return hash ^ hash >> 32;
}

static uint32_t hash_bytes(const unsigned char *bytes, size_t length)
{
    uint64_t hash = length, word;
    for (; length >= sizeof word; length -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | *bytes++;
    return (uint32_t)mix(mix(hash, word), 0);
}

// The key's entry, or the empty one where it would go.
static MapEntry *probe(const Map *map, const void *key, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->length == length &&
                            (length == 0 || memcmp(entry->key, key, length) == 0)))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : FIRST_CAPACITY;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (const MapEntry *entry = old.entries; old.capacity > 0; old.capacity--, entry++)
        if (entry->key)
            *probe(map, entry->key, entry->length, entry->hash) = *entry;
}

MapEntry *map_find(const Map *map, const void *key, size_t length)
{
    if (map->count == 0)
        return NULL;
    MapEntry *entry = probe(map, key, length, hash_bytes(key, length));
    return entry->key ? entry : NULL;
}

MapEntry *map_insert(Arena *arena, Map *map, const void *key, size_t length, bool *added)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    uint32_t hash = hash_bytes(key, length);
    MapEntry *entry = probe(map, key, length, hash);
    if (added)
        *added = !entry->key;
    if (!entry->key) {
        *entry = (MapEntry){arena_copy(arena, key, length, 1), (uint32_t)length, hash, {NULL}};
        map->count++;
    }
    return entry;
}

size_t map_number(Arena *arena, Map *map, const void *key, size_t length, bool *added)
{
    MapEntry *entry = map_insert(arena, map, key, length, added);
    if (*added)
        entry->index = map->count - 1;
    return entry->index;
}

MapEntry *map_find_name(const Map *map, const char *name)
{
    return map_find(map, name, strlen(name) + 1);
}

void *map_get(const Map *map, const char *name)
{
    const MapEntry *entry = map_find_name(map, name);
    return entry ? entry->pointer : NULL;
}

MapEntry *map_insert_name(Arena *arena, Map *map, const char *name, bool *added)
{
    return map_insert(arena, map, name, strlen(name) + 1, added);
}

void suggest_from_map(Suggestion *suggestion, const Map *map)
{
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            suggestion_consider(suggestion, map->entries[i].key);
}
